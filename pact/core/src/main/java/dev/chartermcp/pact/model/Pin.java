package dev.chartermcp.pact.model;

import dev.chartermcp.common.Json;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.NullNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * What a tool relies on in one value of a reply.
 *
 * @param sample a value of its type. That of an object, a list or a map is empty
 * @param required whether the tool fails without it, where otherwise it only selects it
 * @param fields those of an object that are relied on in turn
 * @param each likewise, for every item of a list or value of a map
 */
public record Pin(
        Kind kind,
        JsonNode sample,
        boolean required,
        Nulls nulls,
        Map<String, Pin> fields,
        @Nullable Pin each) {
    public enum Kind {
        /** It is there, with any type. */
        ANY,
        /** It is the sample. */
        EXACT,
        SCALAR,
        OBJECT,
        LIST,
        MAP
    }

    /** What a null in its place means. */
    public enum Nulls {
        /** The tool fails. */
        REFUSED,
        /** The description has none, but the tool copes. */
        TOLERATED,
        DESCRIBED
    }

    /** Who reads a body. They differ, since Pact has no rule for "an object or null". */
    public enum Reader {
        /** The server, which gets samples from Pact's mock. */
        SERVER,
        /** The kit, which sets nulls aside before it matches. */
        KIT,
        /** Any verifier. Of an object or a list that is described as nullable, it checks only that it is there. */
        ANY_VERIFIER
    }

    public static Pin leaf(Kind kind, JsonNode sample) {
        return new Pin(kind, sample, true, Nulls.REFUSED, Map.of(), null);
    }

    public boolean isContainer() {
        return kind == Kind.OBJECT || kind == Kind.LIST || kind == Kind.MAP;
    }

    /** The smallest value that fits. */
    public JsonNode example(Reader reader) {
        if (reader != Reader.SERVER && takesAnything(reader)) {
            // Pact holds a value to the type of an example that is an object or a list, whatever the rule.
            return sample.isContainer() ? NullNode.getInstance() : sample;
        }
        return switch (kind) {
            case ANY, EXACT, SCALAR -> sample;
            case LIST -> each == null ? Json.array() : Json.array().add(each.example(reader));
            case MAP -> each == null ? Json.object() : Json.object().set("key", each.example(reader));
            case OBJECT -> {
                ObjectNode object = Json.object();
                fields.forEach((name, field) -> object.set(name, field.example(reader)));
                yield object;
            }
        };
    }

    /** Each value gets a rule of its own, since verifiers differ in how one passes down. */
    void addRules(ObjectNode response, String place, Reader reader) {
        if (takesAnything(reader)) {
            Rules.regex(response, "body", place, Rules.ANYTHING);
            Rules.add(response, "body", place, "null");
            return;
        }
        Rules.add(response, "body", place, kind == Kind.EXACT ? "equality" : kind == Kind.MAP ? "values" : "type");
        if (kind == Kind.SCALAR && nulls != Nulls.REFUSED) {
            Rules.add(response, "body", place, "null");
        }
        fields.forEach((name, field) -> field.addRules(response, Rules.field(place, name), reader));
        if (each != null) {
            each.addRules(response, place + (kind == Kind.LIST ? "[*]" : ".*"), reader);
        }
    }

    private boolean takesAnything(Reader reader) {
        return kind == Kind.ANY || (reader == Reader.ANY_VERIFIER && isContainer() && nulls == Nulls.DESCRIBED);
    }
}
