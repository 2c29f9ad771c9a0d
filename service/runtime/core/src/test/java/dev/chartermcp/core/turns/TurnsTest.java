package dev.chartermcp.core.turns;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chartermcp.spi.ToolException;
import dev.chartermcp.spi.Turns;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import reactor.core.Disposable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;
import reactor.core.scheduler.Schedulers;
import reactor.test.StepVerifier;

class TurnsTest {
    private static final Duration TIMEOUT = Duration.ofSeconds(20);

    private final QueuedTurns turns = new QueuedTurns(key -> Ticket.ALONE);
    private final Sinks.One<String> running = Sinks.one();

    @Test
    void workForOneKeyNeverOverlaps() {
        AtomicInteger counter = new AtomicInteger();
        Mono<Integer> readThenWrite = Mono.fromSupplier(counter::get)
                .delayElement(Duration.ofMillis(1))
                .doOnNext(read -> counter.set(read + 1));

        Flux.range(0, 100)
                .flatMap(i -> take("a", turn -> readThenWrite).subscribeOn(Schedulers.parallel()))
                .blockLast(TIMEOUT);

        assertThat(counter).hasValue(100);
    }

    @Test
    void anotherKeyDoesNotWait() {
        take("a", turn -> running.asMono()).subscribe();

        assertThat(take("b", turn -> Mono.just("done")).block(TIMEOUT)).isEqualTo("done");
    }

    @Test
    void aFailureFreesTheKey() {
        take("a", turn -> turn.write(Mono.error(new IllegalStateException()), false))
                .onErrorComplete()
                .block(TIMEOUT);

        assertThat(take("a", turn -> Mono.just("done")).block(TIMEOUT)).isEqualTo("done");
    }

    @Test
    void cancelledWaitersNeitherRunNorLetTheNextOneOvertake() {
        AtomicInteger started = new AtomicInteger();
        Mono<Integer> work = Mono.fromSupplier(started::incrementAndGet);
        take("a", turn -> running.asMono()).subscribe();
        IntStream.range(0, 20_000)
                .mapToObj(i -> take("a", turn -> work).subscribe())
                .forEach(Disposable::dispose);

        assertWaitsForWhatIsRunning(take("a", turn -> work), 1);
    }

    @Test
    void anEditCancelledWhileItReadsGivesWayAtOnce() {
        take("a", turn -> running.asMono()).subscribe().dispose();

        assertThat(take("a", turn -> Mono.just("done")).block(TIMEOUT)).isEqualTo("done");
        assertThat(running.currentSubscriberCount()).isZero();
    }

    @Test
    void anEditCancelledWithItsWriteInFlightKeepsTheTurnUntilTheAnswer() {
        take("a", turn -> turn.write(running.asMono(), false)).subscribe().dispose();

        assertWaitsForWhatIsRunning(take("a", turn -> Mono.just("next")), "next");
    }

    @Test
    void aWriteWithAnUnknownOutcomeIsGivenTimeToLand() {
        var unknown = new ToolException("BACKEND_OUTCOME_UNKNOWN", "No answer.", "Look.");

        StepVerifier.withVirtualTime(() -> take("a", turn -> turn.write(Mono.error(unknown), false))
                        .onErrorComplete()
                        .then(take("a", turn -> Mono.just("next"))))
                .expectSubscription()
                .expectNoEvent(QueuedTurn.AFTER_UNKNOWN_OUTCOME)
                .expectNext("next")
                .expectComplete()
                .verify(TIMEOUT);
    }

    @Test
    void anEditWhoseTurnWouldComeTooLateIsRefusedBeforeItsDeadline() {
        take("a", turn -> running.asMono()).subscribe();

        assertThatThrownBy(
                        () -> turns.take("a", () -> QueuedTurns.TIME_TO_EDIT.plusMillis(50), turn -> Mono.just("ran"))
                                .block(TIMEOUT))
                .isInstanceOfSatisfying(ToolException.class, refusal -> {
                    assertThat(refusal.code()).isEqualTo("EDIT_CONFLICT");
                    assertThat(refusal.hint()).contains("Nothing was changed");
                });
    }

    private <T> Mono<T> take(String key, Function<Turns.Turn, Mono<T>> edit) {
        return turns.take(key, () -> Duration.ofSeconds(48), edit);
    }

    private <T> void assertWaitsForWhatIsRunning(Mono<T> next, T outcome) {
        StepVerifier.create(next)
                .expectSubscription()
                .expectNoEvent(Duration.ofMillis(100))
                .then(() -> running.tryEmitValue("done"))
                .expectNext(outcome)
                .expectComplete()
                .verify(TIMEOUT);
    }
}
