package dev.chartermcp.outbound;

import dev.chartermcp.outbound.OutboundException.Reason;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelOption;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.resolver.NoopAddressResolverGroup;
import java.io.ByteArrayOutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.util.regex.Pattern;
import reactor.core.publisher.Mono;
import reactor.netty.http.client.HttpClient;

/** One request on a connection of its own to one given address. */
final class PinnedExchange {
    private static final int CONNECT_TIMEOUT_MILLIS = 5_000;

    /** Headers that say where a request goes and where it ends. They are ours to set. */
    private static final Pattern FRAMING =
            Pattern.compile("(?i)host|content-length|transfer-encoding|connection|upgrade|expect");

    private static final HttpClient CLIENT = HttpClient.newConnection()
            .resolver(NoopAddressResolverGroup.INSTANCE)
            .option(ChannelOption.CONNECT_TIMEOUT_MILLIS, CONNECT_TIMEOUT_MILLIS)
            .httpResponseDecoder(decoder -> decoder.maxHeaderSize(64 * 1024))
            .disableRetry(true)
            .compress(true);

    private PinnedExchange() {}

    static Mono<OutboundResponse> send(OutboundRequest request, Target target, InetAddress address) {
        InetSocketAddress remote = named(target, address);
        return (target.secure() ? CLIENT.secure() : CLIENT)
                .remoteAddress(() -> remote)
                .headers(headers -> addHeaders(headers, request, target))
                .request(HttpMethod.valueOf(request.method()))
                .uri(target.pathAndQuery())
                .send(Mono.fromSupplier(() -> Unpooled.wrappedBuffer(request.bodyBytes())))
                .response((response, body) -> body.asByteArray()
                        .collect(ByteArrayOutputStream::new, (read, more) -> append(read, more, request.maxBytes()))
                        .map(read -> new OutboundResponse(
                                target.url(),
                                response.status().code(),
                                response.responseHeaders(),
                                read.toByteArray())))
                .single();
    }

    /** The address under the URL's host name, which TLS then asks for and verifies. */
    private static InetSocketAddress named(Target target, InetAddress address) {
        try {
            return new InetSocketAddress(InetAddress.getByAddress(target.host(), address.getAddress()), target.port());
        } catch (UnknownHostException impossible) {
            throw new IllegalStateException("An address has 4 or 16 bytes", impossible);
        }
    }

    private static void addHeaders(HttpHeaders headers, OutboundRequest request, Target target) {
        headers.set(HttpHeaderNames.HOST, target.authority()).set(HttpHeaderNames.USER_AGENT, "Charter");
        request.headers().forEach((name, value) -> {
            try {
                if (!FRAMING.matcher(name).matches()) {
                    headers.set(name, value);
                }
            } catch (IllegalArgumentException malformed) {
                throw new OutboundException(
                        Reason.INVALID_HEADER,
                        "The header %s has a line break or another character that HTTP forbids.".formatted(name));
            }
        });
    }

    private static void append(ByteArrayOutputStream read, byte[] more, int limit) {
        if (more.length > limit - read.size()) {
            throw new OutboundException(Reason.RESPONSE_TOO_LARGE, "The reply is larger than " + limit + " bytes.");
        }
        read.writeBytes(more);
    }
}
