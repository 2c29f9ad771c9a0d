package dev.chartermcp.test;

import dev.chartermcp.core.auth.CredentialKind;
import dev.chartermcp.core.settings.Settings;
import dev.chartermcp.pact.record.ConsumerSetup;
import dev.chartermcp.pact.source.ProjectPacts;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Fallback;
import org.springframework.context.annotation.Primary;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.core.env.Environment;

/** What {@link ConsumerPacts} adds to a context. It is no {@code @Configuration}, so that no scan can add it to any other. */
final class ConsumerPactBeans {
    @Bean
    ConsumerSetup charterConsumerSetup(Environment environment) throws IOException {
        return new ConsumerSetup(
                ProjectPacts.in(
                        Path.of(environment.getProperty("pacts.contracts", "contracts")),
                        Path.of(environment.getProperty("pacts.written", "pacts"))),
                tool -> true);
    }

    @Bean
    @Primary
    Settings charterConsumerSettings(ConsumerSetup setup) {
        return setup.settings();
    }

    @Bean
    @Order(Ordered.HIGHEST_PRECEDENCE)
    CredentialKind charterConsumerCredentials(ConsumerSetup setup) {
        return setup.credentials();
    }

    /** An application's own clock comes first. */
    @Bean
    @Fallback
    Clock charterConsumerClock(ConsumerSetup setup) {
        return setup.clock();
    }
}
