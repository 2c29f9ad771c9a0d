package dev.chartermcp.mcp;

import reactor.core.publisher.Mono;
import tools.jackson.databind.node.ObjectNode;

/**
 * Asks the client for input in the middle of a request. Nothing waits on the server: with an answer missing, the work is
 * cancelled, the client is sent the questions, and its retry runs the work again from the start. So ask before changing
 * anything. Only 2026-07-28 works this way; older revisions need a session.
 */
public interface Dialogue {
    /** The method that puts a form to the user, which {@link #confirm} needs. */
    String FORMS = "elicitation/create";

    /** Whether the client has declared that it answers {@code method}. */
    boolean answers(String method);

    /**
     * The client's answers, under the keys of the questions. The whole request is refused if it cannot answer one.
     *
     * @param questions by key, each a {@code method} and its {@code params}
     */
    Mono<ObjectNode> ask(ObjectNode questions);

    /** Whether the user agrees. Consent counts only with the signed state that was sent for these very arguments. */
    Mono<Boolean> confirm(String message);

    /** Whether the work was cancelled to put questions to the client, and not because the client left. */
    boolean awaitsInput();
}
