package dev.chartermcp.core.backend;

import static java.util.Objects.requireNonNullElse;

import dev.chartermcp.common.budget.Account;
import dev.chartermcp.spi.contract.Operation;
import io.netty.buffer.ByteBuf;
import io.netty.handler.codec.http.EmptyHttpHeaders;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpResponse;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Keeps a request and its reply while it passes the reply on. */
final class RecordedExchange implements ReplyReceiver {
    private static final Set<String> SECRET_HEADERS = Set.of("authorization", "proxy-authorization", "set-cookie");

    /** An authentication scheme, or a cookie's name. */
    private static final Pattern LABEL = Pattern.compile("(?i)(Bearer|Basic) |[\\w.-]+=(?=[^=])");

    private final BackendRequest request;
    private final FullHttpRequest outgoing;
    private final ReplyReceiver receiver;
    private final RecordedBody sent;
    private final RecordedBody received;
    private final long began = System.nanoTime();
    private @Nullable HttpResponse head;
    private @Nullable String failure = "The call ended before this reply did.";
    private long nanos = -1;

    RecordedExchange(BackendRequest request, FullHttpRequest outgoing, ReplyReceiver receiver, AtomicLong room) {
        this.request = request;
        this.outgoing = outgoing;
        this.receiver = receiver;
        sent = new RecordedBody(room);
        received = new RecordedBody(room);
        sent.add(outgoing.content());
    }

    @Override
    public void head(HttpResponse heard) {
        synchronized (this) {
            head = heard;
        }
        receiver.head(heard);
    }

    @Override
    public void data(ByteBuf chunk) {
        received.add(chunk);
        receiver.data(chunk);
    }

    @Override
    public void end() {
        ended(null);
        receiver.end();
    }

    @Override
    public void fail(Throwable cause) {
        ended(
                cause instanceof TimeoutException
                        ? "The backend took too long."
                        : requireNonNullElse(cause.getMessage(), "The connection failed."));
        receiver.fail(cause);
    }

    /** Adds its secrets to {@code secrets}. It can be shown only once those of the call's other exchanges are known too. */
    synchronized Function<SecretMask, ShownExchange> read(SecretValues secrets, Account account) {
        Operation operation = request.operation();
        HttpResponse heard = head;
        String why = failure;
        long millis = millis();
        secrets.take(request);
        RecordedBody.Reading requestBody = sent.readAsRequest(
                outgoing.headers(), Stream.ofNullable(operation.bodySchema()).toList(), secrets, account);
        List<JsonNode> schemas = operation.replies().stream()
                .flatMap(reply -> Stream.ofNullable(reply.schema()))
                .toList();
        HttpHeaders replyHeaders = heard == null ? EmptyHttpHeaders.INSTANCE : heard.headers();
        secrets.take(replyHeaders);
        RecordedBody.Reading replyBody = received.readAsReply(replyHeaders, schemas, secrets, account);
        return mask -> new ShownExchange(
                message(
                        "%s %s %s".formatted(outgoing.method(), outgoing.uri(), outgoing.protocolVersion()),
                        outgoing.headers(),
                        requestBody,
                        mask),
                heard == null
                        ? null
                        : message(heard.protocolVersion() + " " + heard.status(), replyHeaders, replyBody, mask),
                why == null ? null : mask.blank(why),
                millis);
    }

    /** Only what cannot hold a secret. */
    synchronized ShownExchange outline() {
        String remark = "The rest is not shown: this call's replies hold too many secrets to mask.";
        return new ShownExchange(
                new ShownExchange.Message(
                        request.method() + " " + request.operation().path(), List.of(), null, remark),
                head == null
                        ? null
                        : new ShownExchange.Message(String.valueOf(head.status().code()), List.of(), null, null),
                null,
                millis());
    }

    private synchronized long millis() {
        return TimeUnit.NANOSECONDS.toMillis(nanos < 0 ? System.nanoTime() - began : nanos);
    }

    private synchronized void ended(@Nullable String why) {
        failure = why;
        nanos = System.nanoTime() - began;
    }

    private static ShownExchange.Message message(
            String line, HttpHeaders headers, RecordedBody.Reading body, SecretMask mask) {
        return new ShownExchange.Message(
                RecordedBody.blankEvenEncoded(line, mask),
                headers.entries().stream()
                        .map(header -> new ShownExchange.Header(
                                mask.blank(header.getKey()), shown(header.getKey(), header.getValue(), mask)))
                        .toList(),
                body.shown(mask),
                body.remark());
    }

    private static String shown(String header, String value, SecretMask mask) {
        if (!SECRET_HEADERS.contains(header.toLowerCase(Locale.ROOT))) {
            return RecordedBody.blankEvenEncoded(value, mask);
        }
        Matcher label = LABEL.matcher(mask.blank(value));
        return (label.lookingAt() ? label.group() : "") + SecretMask.BLANK;
    }
}
