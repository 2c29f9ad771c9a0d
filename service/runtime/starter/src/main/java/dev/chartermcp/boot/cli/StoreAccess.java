package dev.chartermcp.boot.cli;

import static java.util.Objects.requireNonNull;

import dev.chartermcp.boot.standalone.Launch;
import dev.chartermcp.core.settings.SettingsReader;
import dev.chartermcp.core.settings.StoreSettings;
import dev.chartermcp.core.store.Store;
import java.time.Clock;
import java.util.function.BiFunction;
import reactor.core.publisher.Mono;

/** The server's store, for a command. A mistake in any other setting does not stop it. */
record StoreAccess(Launch launch) {
    SettingsReader reader() {
        return launch.withOnly(StoreSettings.VARIABLES).reader();
    }

    /** Opens the store, and waits for the value of {@code work}. */
    <T> T use(BiFunction<Store, Clock, Mono<T>> work) {
        SettingsReader reader = reader();
        StoreSettings settings = StoreSettings.read(reader);
        reader.check();
        Clock clock = Clock.systemUTC();
        try (Store store = Store.open(settings, clock)) {
            return requireNonNull(work.apply(store, clock).block());
        }
    }
}
