package dev.chartermcp.mcp.rpc;

import dev.chartermcp.common.Json;
import dev.chartermcp.mcp.Refusal;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.JsonNode;

/** Reads what a client sent, within limits that keep one message from exhausting the stack or the heap. */
public final class Payloads {
    public static final int MAX_BYTES = 10 * 1024 * 1024;

    private static final int MAX_DEPTH = 64;

    /** Ten megabytes of {@code [],[],…} would make a tree larger than the heap. */
    private static final int MAX_TOKENS = 1_000_000;

    private static final JsonFactory LIMITED = JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(MAX_DEPTH)
                    .maxTokenCount(MAX_TOKENS)
                    .build())
            .build();

    private Payloads() {}

    /** Parses one JSON value or throws a {@link Refusal}. Jackson's own messages name classes, so none is passed on. */
    public static JsonNode parse(byte[] bytes) {
        try (JsonParser parser = LIMITED.createParser(ObjectReadContext.empty(), bytes)) {
            return read(parser);
        } catch (JacksonException | NumberFormatException broken) {
            throw new Refusal(400, Refusal.PARSE_ERROR, "The message is not valid JSON" + place(broken) + ".");
        }
    }

    public static Refusal tooLarge() {
        return new Refusal(413, Refusal.INVALID_REQUEST, "The message is larger than the limit of 10 MB.");
    }

    private static JsonNode read(JsonParser parser) {
        try {
            JsonNode payload = Json.MAPPER.readTree(parser);
            if (payload == null) {
                throw new Refusal(400, Refusal.PARSE_ERROR, "The message is empty; send a JSON-RPC request.");
            }
            return payload;
        } catch (StreamConstraintsException overLimit) {
            throw Refusal.invalidRequest("The message " + limitPassed(parser) + ".");
        }
    }

    private static String limitPassed(JsonParser parser) {
        if (parser.currentTokenCount() > MAX_TOKENS) {
            return "holds more than " + MAX_TOKENS + " JSON tokens";
        }
        return parser.streamReadContext().getNestingDepth() > MAX_DEPTH
                ? "is nested more than " + MAX_DEPTH + " levels deep"
                : "holds a number or a property name that is too long";
    }

    private static String place(RuntimeException broken) {
        TokenStreamLocation at = broken instanceof JacksonException json ? json.getLocation() : null;
        return at == null || at.getLineNr() < 1
                ? ""
                : " (line %d, column %d)".formatted(at.getLineNr(), at.getColumnNr());
    }
}
