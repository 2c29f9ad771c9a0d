package dev.chartermcp.mcp.rpc;

import dev.chartermcp.mcp.JsonRpcException;
import dev.chartermcp.mcp.Revision;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/** What a transport adds to a message: what it knows of the client, and a way to reach it before the answer. */
public interface Channel {
    /** The revision in which to answer. Throws a {@link JsonRpcException} if the request contradicts its transport. */
    Revision revisionOf(Request request);

    /** The version that the transport has heard of, for an error about a message that may name none. */
    default @Nullable String version() {
        return null;
    }

    /** What the client declared in an earlier {@code initialize}; the missing node if the transport does not know. */
    default JsonNode capabilities() {
        return MissingNode.getInstance();
    }

    /** Sends a notification ahead of the answer, if this channel can. */
    void send(Outgoing notification);

    /** Hears a notification from the client. */
    default void receive(Request notification) {}

    /** Completes once the client will send no more, so that an answer which has no end of its own can have one. */
    default Mono<Void> closing() {
        return Mono.never();
    }

    /** Lets the transport end a request early, by completing its answer empty. */
    default Mono<Outgoing> track(Request request, Mono<Outgoing> answer) {
        return answer;
    }
}
