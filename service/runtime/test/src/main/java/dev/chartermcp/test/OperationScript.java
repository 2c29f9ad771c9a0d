package dev.chartermcp.test;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;

/**
 * What one operation answers. Replies are given in the order in which they were added, and the last is repeated.
 *
 * <p>A body is a generated type, a map or a tree, which is written as JSON, or a string, which is sent as it is.
 */
public final class OperationScript {
    record Reply(int status, HttpHeaders headers, String body) {}

    private final Deque<Reply> replies = new ArrayDeque<>();

    OperationScript() {}

    /** Adds a 200 with this body. */
    public OperationScript reply(Object body) {
        return reply(200, body);
    }

    /** Adds a reply with no body. */
    public OperationScript reply(int status) {
        return add(new Reply(status, new HttpHeaders(), ""));
    }

    /** Adds a reply with this status and body. */
    public OperationScript reply(int status, Object body) {
        HttpHeaders headers = new HttpHeaders();
        headers.setContentType(MediaType.APPLICATION_JSON);
        return add(new Reply(status, headers, JsonValues.text(body)));
    }

    /** Sets a header of the reply that was added last. */
    public synchronized OperationScript withHeader(String name, String value) {
        if (replies.isEmpty()) {
            throw new IllegalStateException("Call reply(…) first: a header belongs to the reply before it.");
        }
        replies.getLast().headers().set(name, value);
        return this;
    }

    synchronized Optional<Reply> next() {
        return Optional.ofNullable(replies.size() > 1 ? replies.poll() : replies.peek());
    }

    private synchronized OperationScript add(Reply reply) {
        if (reply.status() < 200 || reply.status() > 599) {
            throw new IllegalArgumentException("A reply's status must be from 200 to 599, not " + reply.status() + ".");
        }
        replies.add(reply);
        return this;
    }
}
