package dev.chartermcp.core.results;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chartermcp.core.store.Redis;
import dev.chartermcp.testing.TestClock;
import dev.chartermcp.testing.TestRedis;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

class KeptResultsTest {
    private static final int BUDGET = 1_200_000;
    private static final Owner ANN = new Owner("acme", "ann");
    private static final Owner BOB = new Owner("acme", "bob");
    private static final Owner EVE = new Owner("other", "eve");

    abstract static class Promises {
        final TestClock clock = new TestClock();
        KeptResults kept;

        @Test
        void eachPageIsGivenToItsOwnerAlone() {
            List<byte[]> pages = IntStream.range(0, 40)
                    .mapToObj(i -> new byte[] {(byte) i, 0, -1})
                    .toList();
            assertThat(kept.keep(ANN, "r", pages, /* canBeReadAgain= */ false).block())
                    .isTrue();

            IntStream.range(0, 40)
                    .forEach(i -> assertThat(kept.page(ANN, "r", i).block()).isEqualTo(pages.get(i)));
            assertThat(kept.page(ANN, "r", 40).block()).isNull();
            assertThat(has(BOB, "r")).isFalse();
        }

        @Test
        void aResultExpiresUnlessRenewedAndThenFreesItsRoom() {
            write(BOB, "old", 280_000);
            write(ANN, "renewed", 100);
            clock.advance(Duration.ofMinutes(10));
            write(ANN, "renewed", 100);
            assertThat(write(ANN, "large", 280_000)).isFalse();
            clock.advance(Duration.ofMinutes(6));

            assertThat(has(BOB, "old")).isFalse();
            assertThat(has(ANN, "renewed")).isTrue();
            assertThat(write(ANN, "large", 280_000)).isTrue();
        }

        @Test
        void aFloodPushesOutItsOwnResultsAndLeavesRoomForOthers() {
            write(EVE, "before", 50_000);
            IntStream.range(0, 50)
                    .forEach(i -> assertThat(write(ANN, "r" + i, 50_000)).isTrue());

            assertThat(List.of(has(ANN, "r0"), has(ANN, "r49"), has(EVE, "before")))
                    .containsExactly(false, true, true);
            assertThat(write(BOB, "after", 50_000)).isTrue();
            assertThat(write(EVE, "after", 100_000)).isTrue();
        }

        @Test
        void oneTenantHoldsAThirdAtMostAndAllTogetherTheBudget() {
            assertThat(IntStream.range(0, 200)
                                    .filter(i -> write(new Owner("acme", "user" + i), "r", 10_000))
                                    .count()
                            * 10_000)
                    .isBetween(BUDGET / 4L, BUDGET / 3L);
            assertThat(IntStream.range(0, 200)
                                    .filter(i -> write(new Owner("tenant" + i, "own" + i), "r", 10_000))
                                    .count()
                            * 10_000)
                    .isBetween(BUDGET / 2L, BUDGET * 2L / 3);
        }

        @Test
        void whatCanBeReadAgainNeverTakesThePlaceOfWhatCannot() {
            write(ANN, "written", 50_000);
            IntStream.range(0, 20).forEach(i -> read(ANN, "r" + i, 30_000));
            IntStream.range(0, 200).forEach(i -> read(new Owner("tenant" + i, "own" + i), "r", 10_000));

            assertThat(has(ANN, "written")).isTrue();
            assertThat(write(EVE, "written", 100_000)).isTrue();
        }

        @Test
        void aResultTooLargeToKeepCostsNoOther() {
            write(ANN, "small", 100);

            assertThat(write(ANN, "huge", BUDGET / 2)).isFalse();
            assertThat(List.of(has(ANN, "small"), has(ANN, "huge"))).containsExactly(true, false);
        }

        @Test
        void aCallerHoldsALimitedNumber() {
            IntStream.range(0, 70).forEach(i -> write(ANN, "r" + i, 1));

            assertThat(IntStream.range(0, 70).filter(i -> has(ANN, "r" + i))).hasSize(KeptResults.MAX_PER_CALLER);
        }

        boolean write(Owner owner, String id, int bytes) {
            // Redis tells results apart in age by the millisecond.
            clock.advance(Duration.ofMillis(1));
            return kept.keep(owner, id, List.of(new byte[bytes]), /* canBeReadAgain= */ false)
                    .block();
        }

        void read(Owner owner, String id, int bytes) {
            kept.keep(owner, id, List.of(new byte[bytes]), /* canBeReadAgain= */ true)
                    .block();
        }

        boolean has(Owner owner, String id) {
            return kept.page(owner, id, 0).block() != null;
        }
    }

    @Nested
    class InMemory extends Promises {
        @BeforeEach
        void open() {
            kept = new LocalKeptResults(BUDGET, clock);
        }
    }

    @Nested
    @EnabledIfSystemProperty(named = TestRedis.PROPERTY, matches = "true")
    class OnRedis extends Promises {
        private TestRedis redis;

        @BeforeEach
        void open() throws IOException {
            redis = new TestRedis();
            kept = new RedisKeptResults(new Redis(redis.url()), BUDGET, clock);
        }

        @AfterEach
        void close() {
            kept.close();
            redis.close();
        }

        @Test
        void anOutageKeepsNothingAndIsNotTakenForExpiry() {
            write(ANN, "before", 1);
            redis.close();

            assertThat(write(ANN, "after", 1)).isFalse();
            assertThatThrownBy(() -> has(ANN, "before")).isInstanceOf(RuntimeException.class);
        }
    }
}
