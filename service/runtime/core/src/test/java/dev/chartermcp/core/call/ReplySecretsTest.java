package dev.chartermcp.core.call;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.common.Json;
import dev.chartermcp.spi.contract.Operation;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class ReplySecretsTest {
    private static final String SECRET = "hunter2";

    private record Described(JsonNode schema, JsonNode value, JsonNode shown) {}

    /** However objects, maps, lists and alternatives are nested around a secret, it goes and nothing else does. */
    @Property(tries = 300, seed = "20")
    void aSecretGoesAtAnyDepth(@ForAll long seed) {
        Random random = new Random(seed);
        Described reply = new Described(
                json("{'properties': {'pin': {'x-secret': true}}}"),
                Json.object().put("pin", SECRET).put("id", 1),
                Json.object().put("id", 1));
        for (int depth = random.nextInt(8); depth > 0; depth--) {
            reply = nested(reply, random.nextInt(4));
        }
        assertThat(secrets(List.of(), json("{}"), reply.schema()).remove(reply.value()))
                .isEqualTo(reply.shown());
    }

    @Test
    void aNamedSecretGoesWhereverTheSchemaDoesNotListIt() {
        ReplySecrets secrets =
                secrets(List.of("code"), json("{'properties': {'code': {}, 'manager': {'x-any-json': true}}}"));
        assertThat(secrets.remove(json("{'code': 200, 'manager': {'reports': [{'code': 'hunter2', 'id': 1}]}}")))
                .isEqualTo(json("{'code': 200, 'manager': {'reports': [{'id': 1}]}}"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '!', quoteCharacter = '`', textBlock = """
            {'data': {'user': {'pin': 'hunter2', 'id': 1}}} ! {'data': {'user': {'id': 1}}}
            {'pin': 'hunter2', 'id': 1}                     ! {'id': 1}
            [{'user': {'pin': 'hunter2'}, 'id': 1}]         ! [{'user': {}, 'id': 1}]
            {'user': ['kim', 'hunter2']}                    ! {'user': 'WITHHELD'}
            {'codes': {'first': 'hunter2'}}                 ! {'codes': 'WITHHELD'}
            {'owner': 'kim', 'free': {'pin': 1}}            ! {'owner': 'kim', 'free': {'pin': 1}}
            """)
    void aSecretGoesThoughTheReplyIsNotAsDescribed(String reply, String shown) {
        String user = "{'type': 'object', 'properties': {'pin': {'x-secret': true}}}";
        JsonNode schema = json("""
                {'type': 'object', 'properties': {'user': USER, 'owner': {'anyOf': [{'type': 'string'}, USER]}, 'free': {},
                 'codes': {'type': 'array', 'items': {'x-secret': true}}}}""".replace("USER", user));
        assertThat(secrets(List.of(), schema).remove(json(reply)))
                .isEqualTo(json(shown.replace("WITHHELD", SecretNames.WITHHELD.stringValue())));
    }

    @Test
    void aReplyMayBeSecretAsAWhole() {
        assertThat(secrets(List.of(), json("{'type': 'string', 'x-secret': true}"))
                        .remove(json("'hunter2'")))
                .hasToString("{}");
    }

    private static Described nested(Described inner, int form) {
        return switch (form) {
            case 0 -> inObject(Json.object().set("properties", Json.object().set("in", inner.schema())), inner);
            case 1 -> inObject(Json.object().set("additionalProperties", inner.schema()), inner);
            case 2 ->
                new Described(
                        Json.object().set("items", inner.schema()),
                        Json.array().add(inner.value()),
                        Json.array().add(inner.shown()));
            default ->
                new Described(
                        Json.object()
                                .set(
                                        "anyOf",
                                        Json.array()
                                                .add(json("{'properties': {'pin': {}, 'in': {}}}"))
                                                .add(inner.schema())),
                        inner.value(),
                        inner.shown());
        };
    }

    private static Described inObject(JsonNode schema, Described inner) {
        return new Described(
                schema, Json.object().set("in", inner.value()), Json.object().set("in", inner.shown()));
    }

    private static ReplySecrets secrets(List<String> names, JsonNode... schemas) {
        List<Operation.Reply> replies = Stream.of(schemas)
                .map(schema -> new Operation.Reply(200, "application/json", schema, false))
                .toList();
        return new ReplySecrets(new Operation("a", "GET", "/a", List.of(), null, replies, List.of(), names));
    }

    private static JsonNode json(String text) {
        return Json.MAPPER.readTree(text.replace('\'', '"'));
    }
}
