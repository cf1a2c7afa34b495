// The OpenAPI description as a page, with nothing loaded from elsewhere.

import { $, fill, h } from "../common/dom.js";

const api = await (await fetch("/openapi.json")).json();

const prose = (text = "") => text.split("`").map((part, index) => (index % 2 ? h("code", {}, part) : part));
const nameIn = (reference) => reference.split("/").at(-1);
const either = (types) => types.flatMap((type, index) => (index ? [" | ", type] : [type]));

function typeOf(schema) {
  if (schema.$ref) return h("a", { href: `#${nameIn(schema.$ref)}` }, nameIn(schema.$ref));
  if (schema.anyOf) return either(schema.anyOf.map(typeOf));
  if (schema.enum) return either(schema.enum.map((value) => JSON.stringify(value)));
  if (schema.items) return ["list of ", typeOf(schema.items)];
  return schema.format ?? schema.type ?? "any";
}

function fields({ properties = {}, required = [] }) {
  const rows = Object.entries(properties).map(([name, schema]) => h("tr", {},
    h("th", { scope: "row" }, h("code", {}, name), required.includes(name) && h("small", {}, " required")),
    h("td", {}, typeOf(schema), schema.default != null && ` = ${JSON.stringify(schema.default)}`),
    h("td", {}, prose(schema.description), schema.examples && [" For example ", h("code", {}, JSON.stringify(schema.examples[0]))])));
  return rows.length > 0 && h("table", {}, rows);
}

function operation(path, method, { description, parameters = [], requestBody, responses }) {
  const content = (holder) => Object.entries(holder?.content ?? {})[0] ?? [];
  const [sent, body] = content(requestBody);
  const [given, reply] = content(responses[200]);
  return h("section", {},
    h("h3", {}, h("code", {}, `${method.toUpperCase()} ${path}`)),
    h("p", {}, prose(description)),
    fields({
      properties: Object.fromEntries(parameters.map(({ name, schema }) => [name, schema])),
      required: parameters.filter(({ required }) => required).map(({ name }) => name),
    }),
    body && (body.schema.$ref ? fields(api.components.schemas[nameIn(body.schema.$ref)]) : h("p", {}, `Body: ${sent}`)),
    reply && h("p", {}, "Returns ", given === "application/json" ? typeOf(reply.schema) : given));
}

fill($("main"),
  h("p", {}, prose(api.info.description)),
  h("h2", {}, "Calls"),
  Object.entries(api.paths).map(([path, methods]) => Object.entries(methods).map(([method, about]) => operation(path, method, about))),
  h("h2", {}, "Types"),
  Object.entries(api.components.schemas).map(([name, schema]) =>
    h("section", { id: name }, h("h3", {}, name), h("p", {}, prose(schema.description)), fields(schema))));
