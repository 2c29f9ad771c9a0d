package dev.chartermcp.common.budget;

import dev.chartermcp.common.Json;
import java.util.function.Function;
import java.util.function.Supplier;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/**
 * Reads JSON that someone else wrote, charging an account for the tree before a large one is built. The limit on tokens
 * is for all that one instance reads, so it is for one thread and one message.
 */
public final class MeteredJson {
    private final Limits limits;
    private final Account account;
    private long tokens;

    /** Make one and keep it. */
    public static final class Limits {
        private final int depth;
        private final int tokens;
        private final JsonFactory factory;

        public Limits(int depth, int tokens) {
            this.depth = depth;
            this.tokens = tokens;
            factory = Json.factory()
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxNestingDepth(depth)
                            .maxTokenCount(tokens)
                            .build())
                    .build();
        }
    }

    /** The message completes a sentence about the text, as in "is nested more than 64 levels deep". */
    public static final class LimitException extends RuntimeException {
        private LimitException(String message) {
            super(message, null, false, false);
        }
    }

    public MeteredJson(Limits limits, Account account) {
        this.limits = limits;
        this.account = account;
    }

    /**
     * The one value in {@code json}, or a missing node if it is blank. It throws {@link LimitException},
     * {@link NoRoomException}, or for broken JSON a {@link JacksonException} or {@link NumberFormatException}.
     */
    public JsonNode read(byte[] json) {
        return read(() -> limits.factory.createParser(ObjectReadContext.empty(), json), json.length);
    }

    /** Like {@link #read(byte[])}. */
    public JsonNode read(String json) {
        return read(() -> limits.factory.createParser(ObjectReadContext.empty(), json), json.length());
    }

    /** Charges for the tree that someone else will build of {@code json}, and throws as {@link #read(String)} does. */
    public void charge(String json) {
        with(() -> limits.factory.createParser(ObjectReadContext.empty(), json), this::chargeToTheEnd);
    }

    private JsonNode read(Supplier<JsonParser> source, int size) {
        boolean large = size >= Account.LARGE_BYTES;
        if (large) {
            with(source, this::chargeToTheEnd);
        }
        return with(source, parser -> {
            JsonNode tree = Json.MAPPER.readTree(parser);
            if (!large) {
                chargeToTheEnd(parser);
            }
            return tree == null ? MissingNode.getInstance() : tree;
        });
    }

    private long chargeToTheEnd(JsonParser parser) {
        while (parser.nextToken() != null) {
            parser.skipChildren();
        }
        tokens += parser.currentTokenCount();
        if (tokens > limits.tokens) {
            throw tooManyTokens();
        }
        account.chargeTokens(parser.currentTokenCount());
        return tokens;
    }

    private <T> T with(Supplier<JsonParser> source, Function<JsonParser, T> reading) {
        try (JsonParser parser = source.get()) {
            try {
                return reading.apply(parser);
            } catch (StreamConstraintsException overLimit) {
                throw limitPassedBy(parser);
            }
        }
    }

    private LimitException limitPassedBy(JsonParser parser) {
        if (parser.currentTokenCount() > limits.tokens) {
            return tooManyTokens();
        }
        return new LimitException(
                parser.streamReadContext().getNestingDepth() > limits.depth
                        ? "is nested more than " + limits.depth + " levels deep"
                        : "holds a number or a property name that is too long");
    }

    private LimitException tooManyTokens() {
        return new LimitException("holds more than " + limits.tokens + " JSON tokens");
    }
}
