pragma application_id = 1131312204;
pragma user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE songs (
        id text primary key,
        revision text not null,
        title text not null,
        modified text not null,
        takes integer not null,
        work text not null
    );
INSERT INTO "songs" VALUES('first','r1','Rain','2027-01-04T11:22:35.536240+00:00',1,'{"title":"Rain","text":"Soft rain\n","start":"tune","settings":{"meter":"3/4"},"tune":{"name":"rain.mid","song":{"sections":[{"lines":[{"syllables":[{"text":"Soft","notes":[{"start":0,"length":480,"pitch":64,"pinned":true}],"ends_word":true,"stress":1,"tone":0,"sounds":"S AA1 F T","chord":null},{"text":"rain","notes":[{"start":480,"length":960,"pitch":60,"pinned":false}],"ends_word":true,"stress":1,"tone":0,"sounds":"R EY1 N","chord":null}],"guide":null}],"role":"verse","label":"","start":0}],"title":"Rain","language":"en","keys":[{"start":0,"key":{"fifths":0,"mode":"major"}}],"meters":[{"start":0,"meter":{"count":4,"unit":4}}],"tempos":[{"start":0,"bpm":100.0}],"chords":[{"start":0,"chord":{"root":0,"quality":"","bass":null},"pinned":false}],"second_part":[],"style":"pop","range":null,"model":"","seed":null}},"takes":[{"song":{"sections":[{"lines":[{"syllables":[{"text":"Soft","notes":[{"start":0,"length":480,"pitch":64,"pinned":true}],"ends_word":true,"stress":1,"tone":0,"sounds":"S AA1 F T","chord":null},{"text":"rain","notes":[{"start":480,"length":960,"pitch":60,"pinned":false}],"ends_word":true,"stress":1,"tone":0,"sounds":"R EY1 N","chord":null}],"guide":null}],"role":"verse","label":"","start":0}],"title":"Rain","language":"en","keys":[{"start":0,"key":{"fifths":0,"mode":"major"}}],"meters":[{"start":0,"meter":{"count":4,"unit":4}}],"tempos":[{"start":0,"bpm":100.0}],"chords":[{"start":0,"chord":{"root":0,"quality":"","bass":null},"pinned":false}],"second_part":[],"style":"pop","range":null,"model":"","seed":null},"text":"Soft rain\n","locked":[1]}],"current":0}');
COMMIT;
