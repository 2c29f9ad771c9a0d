package dev.chartermcp.boot.autoconfigure;

import static java.util.Objects.requireNonNull;

import dev.chartermcp.boot.page.FrontPage;
import dev.chartermcp.common.InvalidSettingsException;
import dev.chartermcp.common.budget.MemoryBudget;
import dev.chartermcp.core.backend.Backend;
import dev.chartermcp.core.catalogue.Catalogues;
import dev.chartermcp.core.catalogue.EmbeddedBackends;
import dev.chartermcp.core.catalogue.SourceStatus;
import dev.chartermcp.core.limits.Buckets;
import dev.chartermcp.core.limits.LocalBuckets;
import dev.chartermcp.core.limits.RedisBuckets;
import dev.chartermcp.core.observe.AuditTrail;
import dev.chartermcp.core.observe.Metrics;
import dev.chartermcp.core.results.KeptResults;
import dev.chartermcp.core.results.LocalKeptResults;
import dev.chartermcp.core.results.RedisKeptResults;
import dev.chartermcp.core.settings.Secret;
import dev.chartermcp.core.settings.Settings;
import dev.chartermcp.core.store.Redis;
import dev.chartermcp.core.store.Store;
import dev.chartermcp.core.web.CharterHandlerMapping;
import dev.chartermcp.core.web.CharterHealthIndicator;
import dev.chartermcp.core.web.CharterPaths;
import dev.chartermcp.outbound.Outbound;
import dev.chartermcp.spi.contract.CatalogueSource;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.composite.CompositeMeterRegistry;
import java.time.Clock;
import java.util.List;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.boot.health.autoconfigure.contributor.ConditionalOnEnabledHealthIndicator;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.ComponentScan;
import org.springframework.context.annotation.FullyQualifiedAnnotationBeanNameGenerator;
import org.springframework.context.annotation.Import;
import org.springframework.http.client.ReactorResourceFactory;
import org.springframework.web.reactive.HandlerMapping;
import reactor.core.publisher.Mono;
import reactor.netty.http.HttpResources;
import reactor.netty.resources.LoopResources;

/**
 * Serves the catalogues on the class path. Every bean's name is qualified or starts with {@code charter}, so that none
 * clashes with the application's own.
 */
@AutoConfiguration
@ConditionalOnBooleanProperty(name = "charter.enabled", matchIfMissing = true)
@ComponentScan(
        basePackages = {
            "dev.chartermcp.core.auth",
            "dev.chartermcp.core.call",
            "dev.chartermcp.core.catalogue",
            "dev.chartermcp.core.limits",
            "dev.chartermcp.core.observe",
            "dev.chartermcp.core.store",
            "dev.chartermcp.core.turns",
            "dev.chartermcp.core.web",
            "dev.chartermcp.oauth"
        },
        // Each class that is scanned slows the start, and no component is a nested one.
        resourcePattern = "**/{name:[^$]+}.class",
        nameGenerator = FullyQualifiedAnnotationBeanNameGenerator.class)
@Import({FrontPage.class, HandlerRegistrar.class})
public final class CharterAutoConfiguration {
    private static final long KEPT_IN_REDIS_BYTES = 64L << 20;

    /** Ahead of the application's router functions and controllers, which may have a pattern for any path. */
    private static final int MAPPING_ORDER = -2;

    @Bean
    @ConditionalOnMissingBean
    Settings charterSettings(ConfigurableApplicationContext context) {
        return Settings.inHost(
                context.getEnvironment(), CatalogueSource.onClassPath(requireNonNull(context.getClassLoader())));
    }

    @Bean
    HandlerMapping charterHandlerMapping(CharterPaths paths, FrontPage page) {
        return new CharterHandlerMapping(
                exchange -> page.handlerOf(exchange).map(Mono::just).orElseGet(() -> paths.handlerOf(exchange)),
                MAPPING_ORDER);
    }

    /** Without it the application would start, and no request would ever reach Charter. */
    @Bean
    @ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.SERVLET)
    @SuppressWarnings("DoNotCallSuggester") // Only Spring calls it.
    HandlerMapping charterNeedsWebFlux() {
        throw new InvalidSettingsException(
                List.of("This is a servlet application, and Charter runs on WebFlux. Remove Spring MVC,"
                        + " or run Charter as an application of its own."));
    }

    @Bean
    Catalogues charterCatalogues(
            Settings settings,
            ObjectProvider<EmbeddedBackends> embedded,
            ObjectProvider<ReactorResourceFactory> resources,
            ObjectProvider<SourceStatus> changingSource,
            Metrics metrics) {
        ReactorResourceFactory shared = resources.getIfUnique();
        LoopResources loops = shared == null ? HttpResources.get() : shared.getLoopResources();
        EmbeddedBackends backends = embedded.getIfAvailable(() -> EmbeddedBackends.NONE);
        return new Catalogues(
                settings,
                catalogue -> new Backend(catalogue, backends.addressOf(catalogue), loops, metrics),
                changingSource.getIfAvailable() != null);
    }

    @Bean
    Metrics charterMetrics(ObjectProvider<MeterRegistry> registry) {
        return new Metrics(registry.getIfUnique(CompositeMeterRegistry::new));
    }

    @Bean
    @ConditionalOnEnabledHealthIndicator("charter")
    CharterHealthIndicator charterHealthIndicator(Catalogues catalogues, AuditTrail audit) {
        return new CharterHealthIndicator(catalogues, audit);
    }

    @Bean
    @ConditionalOnMissingBean
    AuditTrail charterAuditTrail() {
        return AuditTrail.OF_THE_HOST;
    }

    @Bean
    MemoryBudget charterMemoryBudget(Settings settings, Metrics metrics) {
        var memory = new MemoryBudget(settings.messageMemory());
        metrics.gauge("charter.memory.held.bytes", memory::bytesHeld);
        return memory;
    }

    @Bean
    KeptResults charterKeptResults(Settings settings, Clock clock) {
        Secret redisUrl = settings.store().redisUrl();
        return redisUrl == null
                ? new LocalKeptResults(settings.messageMemory() / 5, clock)
                : new RedisKeptResults(new Redis(redisUrl.value()), KEPT_IN_REDIS_BYTES, clock);
    }

    @Bean
    Store charterStore(Settings settings, Clock clock) {
        return Store.open(settings.store(), clock);
    }

    @Bean
    Buckets charterBuckets(Settings settings, Metrics metrics) {
        Secret redisUrl = settings.store().redisUrl();
        return redisUrl == null
                ? new LocalBuckets()
                : new RedisBuckets(new Redis(redisUrl.value()), metrics::limitCountedLocally);
    }

    @Bean
    @ConditionalOnMissingBean
    Outbound charterOutbound(Settings settings) {
        return settings.outbound();
    }

    @Bean
    @ConditionalOnMissingBean
    Clock charterClock() {
        return Clock.systemUTC();
    }
}
