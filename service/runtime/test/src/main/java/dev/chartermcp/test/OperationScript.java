package dev.chartermcp.test;

import dev.chartermcp.spi.CharterFile;
import dev.chartermcp.spi.contract.Operation;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;

/**
 * What one operation answers. Replies are given in the order in which they were added, and the last is repeated.
 *
 * <p>A body is a generated type, a map or a tree, which is written as JSON; or a string, a {@code byte[]} or a {@link
 * CharterFile}, which is sent as it is, in the file's media type or else the one that the operation describes.
 */
public final class OperationScript {
    record Reply(int status, HttpHeaders headers, CharterFile body) {}

    private final Operation operation;
    private final Deque<Reply> replies = new ArrayDeque<>();

    OperationScript(Operation operation) {
        this.operation = operation;
    }

    /** Adds a 200 with this body. */
    public OperationScript reply(Object body) {
        return reply(200, body);
    }

    /** Adds a reply with no body. */
    public OperationScript reply(int status) {
        return add(new Reply(status, new HttpHeaders(), CharterFile.of("")));
    }

    /** Adds a reply with this status and body. */
    public OperationScript reply(int status, Object body) {
        CharterFile content = contentOf(body, status);
        HttpHeaders headers = new HttpHeaders();
        headers.set(HttpHeaders.CONTENT_TYPE, content.mediaType());
        return add(new Reply(status, headers, content));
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

    private CharterFile contentOf(Object body, int status) {
        if (body instanceof byte[] bytes) {
            return contentOf(CharterFile.of(bytes), status);
        }
        if (body instanceof CharterFile file) {
            return file.mediaType() == null
                    ? file.withMediaType(described(status).orElse(MediaType.APPLICATION_OCTET_STREAM_VALUE))
                    : file;
        }
        return CharterFile.of(JsonValues.text(body))
                .withMediaType(described(status)
                        .filter(type -> body instanceof CharSequence)
                        .orElse(MediaType.APPLICATION_JSON_VALUE));
    }

    private Optional<String> described(int status) {
        return operation.replies().stream()
                .filter(reply -> reply.status() == status)
                .flatMap(reply -> Stream.ofNullable(reply.mediaType()))
                .filter(type -> !type.contains("*"))
                .findFirst();
    }

    private synchronized OperationScript add(Reply reply) {
        if (reply.status() < 200 || reply.status() > 599) {
            throw new IllegalArgumentException("A reply's status must be from 200 to 599, not " + reply.status() + ".");
        }
        replies.add(reply);
        return this;
    }
}
