package dev.chartermcp.catalogues.miadi.ai;

import static java.util.Objects.requireNonNullElse;

import dev.chartermcp.api.miadi.tools.AiChoice;
import dev.chartermcp.api.miadi.tools.AiUsage;
import dev.chartermcp.api.miadi.tools.MiadiOpenaiRequestOutput;
import dev.chartermcp.common.Json;
import dev.chartermcp.spi.BackendException;
import dev.chartermcp.spi.ToolContext;
import dev.chartermcp.spi.ToolException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.http.codec.ServerSentEvent;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.StringNode;

/** Gathers events into the answer that a plain request gives. Their form is unpublished, so the usual ones all work. */
final class StreamedAnswer {
    private static final int MAX_CHARACTERS = 4_000_000;
    private static final List<String> TEXT_PLACES =
            List.of("", "/choices/0/text", "/choices/0/delta/content", "/text", "/content", "/delta");

    private final ToolContext context;
    private final StringBuilder text = new StringBuilder();
    private final AiChoice choice = new AiChoice().index(0);
    private final MiadiOpenaiRequestOutput answer = new MiadiOpenaiRequestOutput();

    StreamedAnswer(ToolContext context) {
        this.context = context;
    }

    static boolean isEnd(ServerSentEvent<String> event) {
        return "[DONE]".equals(event.data()) || "done".equals(event.event());
    }

    void add(ServerSentEvent<String> event) {
        JsonNode piece = read(requireNonNullElse(event.data(), ""));
        if ("error".equals(event.event()) || piece.hasNonNull("error")) {
            // As with any unexplained failure, the provider's own words may hold a key.
            throw new ToolException(
                    BackendException.codeAmong(Stream.of(piece.path("code"), piece.at("/details/code")))
                            .orElse("BACKEND_ERROR"),
                    "The model failed after %d characters of its answer.".formatted(text.length()),
                    "Call again without stream: if it still fails, that gives the cause.");
        }
        textAt(piece, "/id").ifPresent(answer::setId);
        textAt(piece, "/model").ifPresent(answer::setModel);
        textAt(piece, "/choices/0/finish_reason").ifPresent(choice::setFinishReason);
        if (piece.path("usage").isObject()) {
            answer.setUsage(Json.MAPPER.treeToValue(piece.path("usage"), AiUsage.class));
        }
        TEXT_PLACES.stream()
                .flatMap(place -> textAt(piece, place).stream())
                .filter(more -> !more.isEmpty())
                .findFirst()
                .ifPresent(this::append);
    }

    MiadiOpenaiRequestOutput whole() {
        if (text.isEmpty() && choice.getFinishReason() == null) {
            throw BackendException.badReply("was a stream with no answer in it");
        }
        return answer.choices(List.of(choice.text(text.toString())));
    }

    private void append(String more) {
        if (text.append(more).length() > MAX_CHARACTERS) {
            throw BackendException.badReply("was a stream of over " + MAX_CHARACTERS + " characters");
        }
        context.progress(text.length(), "Writing the answer");
    }

    /** A bare piece such as {@code 42} is text, not a number. */
    private static JsonNode read(String data) {
        try {
            JsonNode json = Json.MAPPER.readTree(data);
            return json.isObject() || json.isString() ? json : StringNode.valueOf(data);
        } catch (JacksonException bareText) {
            return StringNode.valueOf(data);
        }
    }

    private static Optional<String> textAt(JsonNode piece, String pointer) {
        return Optional.of(piece.at(pointer)).filter(JsonNode::isString).map(JsonNode::stringValue);
    }
}
