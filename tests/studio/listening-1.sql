-- Made-up scores, only to show that the format still opens.
pragma application_id = 1131312212;
pragma user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE clips (
        id integer primary key,
        grp integer not null,
        kind text not null,
        source text not null,
        origin text not null,
        words text not null,
        mp3 blob not null
    );
INSERT INTO "clips" VALUES(1,1,'melody','a','a.mid','小雨',X'6D7033');
INSERT INTO "clips" VALUES(2,1,'melody','b','a.mid','小雨',X'6D7033');
CREATE TABLE design (json text not null);
INSERT INTO "design" VALUES('{"questions":[{"name":"melody","en":"How is the melody?","zh":"旋律怎么样？","kinds":["melody"]},{"name":"lyrics","en":"How are the words?","zh":"歌词怎么样？","kinds":["lyrics"]},{"name":"fit","en":"How well do the melody and the words fit?","zh":"旋律和歌词搭配得怎么样？","kinds":["melody","lyrics"]}],"scale":10,"practice":false,"grouped":true}');
CREATE TABLE listeners (
        number integer primary key,
        secret text unique not null,
        clips text not null
    );
INSERT INTO "listeners" VALUES(1,'secret','[1, 2]');
CREATE TABLE ratings (
        listener integer not null references listeners,
        position integer not null,
        practice integer not null,
        clip integer not null references clips,
        question text not null,
        score integer not null,
        time text not null,
        primary key (listener, position, question)
    );
INSERT INTO "ratings" VALUES(1,1,0,1,'melody',7,'2027-01-04T11:22:35+00:00');
INSERT INTO "ratings" VALUES(1,1,0,1,'fit',4,'2027-01-04T11:22:35+00:00');
COMMIT;
