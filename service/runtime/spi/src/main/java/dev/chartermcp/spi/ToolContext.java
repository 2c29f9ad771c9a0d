package dev.chartermcp.spi;

import java.time.Duration;
import java.util.Map;
import reactor.core.publisher.Mono;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** One call's surroundings. Cancellation arrives as the cancellation of the handler's {@code Mono}. */
public interface ToolContext extends CallerContext {

    /** How long until the call is ended with a timeout. A slow tool answers with what it has before then. */
    Duration timeLeft();

    /**
     * Reserves memory for copies that the handler is about to make of what a backend sent, beyond one in a generated type. It
     * replaces the call's last reservation. If the caller's share has no room, what it throws ends the call with a tool error.
     */
    void reserveCopies(JsonNode value, int copies);

    /** Tells the client how far the call has come, if it asked to know. {@code done} must rise each time. */
    void progress(double done, String message);

    /** Whether the client has declared that it answers such a question. */
    boolean canAsk(Question question);

    /**
     * The client's answers, under the keys of the questions. While one is missing, the call is cancelled and the client's
     * retry runs it again from the start, so ask before changing anything. If the client cannot answer, the call is refused.
     */
    Mono<ObjectNode> ask(Map<String, Question> questions);
}
