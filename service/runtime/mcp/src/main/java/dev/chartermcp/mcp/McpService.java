package dev.chartermcp.mcp;

import dev.chartermcp.common.budget.Account;
import io.modelcontextprotocol.modern.server.feature.McpAsyncPromptRepository;
import io.modelcontextprotocol.modern.server.feature.McpAsyncResourceRepository;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import tools.jackson.databind.node.ObjectNode;

/**
 * What one authenticated caller sees, for one message. A transport asks it everything, so it never learns who the
 * caller is. Any method may fail with a {@link JsonRpcException}; none may block.
 */
public interface McpService {
    ServerIdentity identity();

    ToolListing tools();

    /** Where all that the message holds is charged. */
    Account account();

    /** Completes if a batch may have one more member. Its first was counted when the message was admitted. */
    Mono<Void> admitBatchMember();

    /**
     * The call to make in place of a {@code tools/call}; absent if it is to be made as it came. It is asked once, before
     * {@link #admit}, and from then on the request is treated as if the client had sent the target.
     */
    default @Nullable CallTarget targetOf(String toolName, ObjectNode arguments) {
        return null;
    }

    /**
     * Completes if a request may run. It is asked once for each request, batch members included, and never for a
     * notification.
     *
     * @param method as the client sent it, so not always one that exists
     * @param toolName present for {@code tools/call}, as the client sent it or as its {@link #targetOf target} has it
     */
    Mono<Void> admit(String method, @Nullable String toolName);

    /** Runs a tool, or fails with {@link JsonRpcException#unknownTool}. It is cancelled if the client gives up. */
    Mono<ToolResult> call(ToolCall call);

    /**
     * Wraps a stream that would otherwise stay open for ever. Fail it with a {@link JsonRpcException} before its first element if
     * the caller holds too many, and complete it at shutdown.
     */
    default <T> Flux<T> hold(Flux<T> stream) {
        return stream;
    }

    /** Which of {@code tools}, {@code prompts} and {@code resources} may change while the server runs. */
    default List<String> changingLists() {
        return List.of();
    }

    /** An element whenever those have changed. It never ends. */
    default Flux<?> changes() {
        return Flux.never();
    }

    /** The id by which an operator finds this message in the log. Every error carries it. */
    default @Nullable String requestId() {
        return null;
    }

    /** Asked once for each request, before it is admitted. Absent if the message's own trace will do. */
    default @Nullable TracedRequest trace(RequestInfo request) {
        return null;
    }

    /** Records a bug, and gives the error for the client, which must not repeat what the bug says. */
    JsonRpcException failed(Throwable bug);

    default Optional<McpAsyncResourceRepository> resources() {
        return Optional.empty();
    }

    /** The prompts, which may ask for what they lack through {@code dialogue}. */
    default Optional<McpAsyncPromptRepository> prompts(Dialogue dialogue) {
        return Optional.empty();
    }

    /** Absent if no tool has a view, whoever the caller is. */
    default Optional<Views> views() {
        return Optional.empty();
    }

    default Optional<Tasks> tasks() {
        return Optional.empty();
    }

    /**
     * A secret that signs the state of input requests: particular to this caller, and the same on every replica. Without
     * one, nothing is asked of the client.
     */
    default Optional<byte[]> stateKey() {
        return Optional.empty();
    }
}
