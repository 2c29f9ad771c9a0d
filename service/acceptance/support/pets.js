// A small API with its description, whose texts are all markup that must stay text.
import { text } from "node:stream/consumers";
import { listen } from "./servers.js";

export const markup = `<img src=x onerror="window.hacked=1"><script>window.hacked=1</script>`;
export const token = "pets/token+of=the-operator";

const json = (schema) => ({ content: { "application/json": { schema } } });
const pet = { $ref: "#/components/schemas/Pet" };
const petId = { name: "petId", in: "path", required: true, description: "The pet's id.", schema: { type: "integer", format: "int64" } };

export const description = () => ({
  openapi: "3.1.0",
  info: { title: `Pets ${markup}`, version: "1.0.0" },
  paths: {
    "/pets": {
      post: {
        operationId: "createPet",
        summary: "Add a pet to the store",
        requestBody: { required: true, ...json({ $ref: "#/components/schemas/NewPet" }) },
        responses: { 201: { description: "The pet", ...json(pet) } },
      },
    },
    "/pets/{petId}": {
      get: {
        operationId: "getPet",
        summary: "Read one pet",
        description: "Returns a pet by its id.",
        parameters: [petId],
        responses: { 200: { description: "The pet", ...json(pet) } },
      },
      delete: { operationId: "deletePet", summary: "Remove a pet for good", parameters: [petId], responses: { 204: { description: "Gone" } } },
    },
  },
  components: {
    schemas: {
      Pet: {
        type: "object",
        properties: { id: { type: "integer" }, name: { type: "string" }, password: { type: "string", "x-secret": true } },
      },
      NewPet: {
        type: "object",
        required: ["name"],
        properties: {
          name: { type: "string", description: "What the pet answers to." },
          kind: { type: "string", enum: ["cat", "dog", markup], description: "Its species." },
          tame: { type: "boolean", description: "Whether it may be stroked." },
          tags: { type: "array", items: { type: "string" }, description: "Labels to find it by." },
          password: { type: "string", "x-secret": true, description: "Opens its cage." },
        },
      },
    },
  },
});

/** Resolves to `{url, requests}`. It echoes the credential, as careless backends do. */
export async function petsBackend() {
  const requests = [];
  const url = await listen(async (request, response) => {
    requests.push({ method: request.method, url: request.url, authorization: request.headers.authorization, body: await text(request) });
    if (request.method === "DELETE") return response.writeHead(204).end();
    const id = /\d+$/.exec(request.url)?.[0] ?? 8;
    const rest = { name: markup, password: "stored-password", next: `/pets?access_token=${encodeURIComponent(token)}` };
    response.writeHead(request.method === "POST" ? 201 : 200, { "Content-Type": "application/json", "X-Note": markup });
    response.end(`{"id":${id},${JSON.stringify(rest).slice(1)}`);
  });
  return { url, requests };
}
