package dev.chartermcp.embedded.host;

import org.reactivestreams.Publisher;
import org.springframework.core.io.buffer.DataBuffer;
import org.springframework.http.server.reactive.ServerHttpResponse;
import org.springframework.http.server.reactive.ServerHttpResponseDecorator;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;
import reactor.netty.Connection;

/**
 * Hands each event of a streamed reply to Netty on the connection's own thread. Reactor Netty appends a flush mark to
 * every event with {@code concatWith}, which can lose demand when the event's thread and the connection's ask at once
 * ({@code FluxConcatArray} in Reactor 3.9). The stream then stalls for good, and nothing is logged.
 */
final class StreamsOnEventLoop extends ServerHttpResponseDecorator {
    StreamsOnEventLoop(ServerHttpResponse response) {
        super(response);
    }

    @Override
    public Mono<Void> writeAndFlushWith(Publisher<? extends Publisher<? extends DataBuffer>> events) {
        Connection connection = getNativeResponse(getDelegate());
        return super.writeAndFlushWith(Flux.from(events)
                .publishOn(Schedulers.fromExecutor(connection.channel().eventLoop()), 1));
    }
}
