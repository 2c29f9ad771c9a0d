package dev.chartermcp.common.budget;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MemoryBudgetTest {
    private static final long CAPACITY = 64 << 20;

    private final MemoryBudget budget = new MemoryBudget(CAPACITY);

    @ParameterizedTest(name = "seed {0}")
    @ValueSource(longs = {1, 2, 3, 4, 5})
    void greedyTenantsNeverOverdrawItOrShutANewcomerOutAndAllComesBack(long seed) {
        var random = new Random(seed);
        List<Account> accounts = new ArrayList<>();
        int refused = 0;
        for (int step = 0; step < 5_000; step++) {
            try {
                Account some = accounts.isEmpty() ? null : accounts.get(random.nextInt(accounts.size()));
                switch (some == null ? 0 : random.nextInt(6)) {
                    case 0 -> accounts.add(budget.open("greedy" + random.nextInt(12)));
                    case 1 -> accounts.add(some.part());
                    case 2 -> some.close();
                    default -> some.charge(1L << random.nextInt(26));
                }
            } catch (NoRoomException noRoom) {
                refused++;
            }
            assertThat(budget.bytesHeld()).isBetween(0L, CAPACITY);
            budget.open("quiet").close();
        }

        Collections.shuffle(accounts, random);
        accounts.forEach(Account::close);
        assertThat(refused).isPositive();
        assertThat(budget.bytesHeld()).isZero();
    }

    @Test
    void whatCouldNeverFitIsToldFromWhatMustWait() {
        budget.open("ann").charge(CAPACITY / 2);

        assertThatThrownBy(() -> budget.open("ann").charge(CAPACITY / 2))
                .matches(noRoom -> !((NoRoomException) noRoom).permanent());
        assertThatThrownBy(() -> budget.open("bob").charge(CAPACITY))
                .matches(noRoom -> ((NoRoomException) noRoom).permanent());
    }

    @Test
    void textIsNotChargedAgainForItsWayOutButMoreThanItIs() {
        Account message = budget.open("ann");
        message.chargeText(1_000_000);
        long held = budget.bytesHeld();

        message.part().chargeWritten(1_500_000);
        assertThat(budget.bytesHeld()).isEqualTo(held);

        message.part().chargeWritten(1_500_000);
        assertThat(budget.bytesHeld()).isEqualTo(held + 1_000_000);
    }

    @Test
    void aLargeCallStillHasRoomForAShortAnswerOnceItsShareIsGone() {
        Account message = budget.open("ann");
        message.charge(CAPACITY / 4);
        budget.open("bob").chargeAnyway(CAPACITY);

        message.part().chargeText(2_000);

        assertThatThrownBy(() -> message.part().chargeText(20_000)).isInstanceOf(NoRoomException.class);
    }

    @Test
    void oneTenantsLongWorkLeavesAWorkerForAnother() throws InterruptedException {
        var release = new Semaphore(0);
        var ran = new CountDownLatch(1);
        for (int i = 0; i < 100; i++) {
            budget.open("ann").worker().schedule(release::acquireUninterruptibly);
        }

        budget.open("bob").worker().schedule(ran::countDown);

        assertThat(ran.await(30, TimeUnit.SECONDS)).isTrue();
        release.release(100);
    }
}
