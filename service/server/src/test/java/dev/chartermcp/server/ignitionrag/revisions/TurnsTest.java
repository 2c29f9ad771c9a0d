package dev.chartermcp.server.ignitionrag.revisions;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import reactor.core.Disposable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;
import reactor.core.scheduler.Schedulers;
import reactor.test.StepVerifier;

class TurnsTest {
    private static final Duration PATIENCE = Duration.ofSeconds(20);

    private final Turns<String> turns = new Turns<>();
    private final Sinks.One<String> running = Sinks.one();

    @Test
    void workForOneKeyNeverOverlaps() {
        AtomicInteger counter = new AtomicInteger();
        Mono<Integer> readThenWrite = Mono.fromSupplier(counter::get)
                .delayElement(Duration.ofMillis(1))
                .doOnNext(read -> counter.set(read + 1));

        Flux.range(0, 100)
                .flatMap(i -> turns.take("a", readThenWrite).subscribeOn(Schedulers.parallel()))
                .blockLast(PATIENCE);

        assertThat(counter).hasValue(100);
    }

    @Test
    void anotherKeyDoesNotWait() {
        turns.take("a", running.asMono()).subscribe();

        assertThat(turns.take("b", Mono.just("done")).block(PATIENCE)).isEqualTo("done");
    }

    @Test
    void aFailureFreesTheKey() {
        turns.take("a", Mono.error(new IllegalStateException()))
                .onErrorComplete()
                .block(PATIENCE);

        assertThat(turns.take("a", Mono.just("done")).block(PATIENCE)).isEqualTo("done");
    }

    @Test
    void cancelledWaitersNeitherRunNorLetTheNextOneOvertake() {
        AtomicInteger started = new AtomicInteger();
        Mono<Integer> work = Mono.fromSupplier(started::incrementAndGet);
        turns.take("a", running.asMono()).subscribe();
        IntStream.range(0, 20_000)
                .mapToObj(i -> turns.take("a", work).subscribe())
                .forEach(Disposable::dispose);

        StepVerifier.create(turns.take("a", work))
                .expectSubscription()
                .expectNoEvent(Duration.ofMillis(100))
                .then(() -> running.tryEmitValue("done"))
                .expectNext(1)
                .expectComplete()
                .verify(PATIENCE);
    }
}
