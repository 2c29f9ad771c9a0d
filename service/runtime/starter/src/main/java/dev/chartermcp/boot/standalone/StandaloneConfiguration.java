package dev.chartermcp.boot.standalone;

import dev.chartermcp.core.catalogue.EmbeddedBackends;
import static java.util.Objects.requireNonNull;

import dev.chartermcp.common.budget.MemoryBudget;
import dev.chartermcp.outbound.Outbound;
import dev.chartermcp.core.backend.Backend;
import dev.chartermcp.core.backend.BackendAddress;
import dev.chartermcp.core.limits.Buckets;
import dev.chartermcp.core.limits.LocalBuckets;
import dev.chartermcp.core.limits.RedisBuckets;
import dev.chartermcp.core.observe.Metrics;
import dev.chartermcp.core.results.KeptResults;
import dev.chartermcp.core.results.LocalKeptResults;
import dev.chartermcp.core.results.RedisKeptResults;
import dev.chartermcp.core.settings.CatalogueSettings;
import dev.chartermcp.core.settings.RemoteBackend;
import dev.chartermcp.core.settings.Secret;
import dev.chartermcp.core.settings.Settings;
import dev.chartermcp.core.store.Redis;
import dev.chartermcp.core.store.Store;
import dev.chartermcp.core.catalogue.Catalogues;
import java.time.Clock;
import java.time.Duration;
import org.springframework.beans.factory.config.AutowireCapableBeanFactory;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.context.annotation.Bean;
import org.springframework.http.client.ReactorResourceFactory;
import reactor.netty.resources.LoopResources;

/** The beans that are not components. */
@SpringBootApplication(proxyBeanMethods = false)
class StandaloneConfiguration {
    private static final long KEPT_IN_REDIS_BYTES = 64L << 20;

    /** The server and its backend clients share these loops, so that a call stays on the thread it came in on. */
    @Bean
    ReactorResourceFactory reactorResourceFactory() {
        var resources = new ReactorResourceFactory();
        resources.setUseGlobalResources(false);
        resources.setLoopResourcesSupplier(
                () -> LoopResources.create("charter", Runtime.getRuntime().availableProcessors(), true));
        resources.setShutdownQuietPeriod(Duration.ZERO);
        return resources;
    }

    @Bean
    Catalogues catalogues(
            Settings settings,
            EmbeddedBackends embedded,
            ReactorResourceFactory resources,
            Metrics metrics,
            KeptResults kept,
            AutowireCapableBeanFactory beans) {
        return new Catalogues(
                settings,
                catalogue ->
                        new Backend(catalogue, addressOf(catalogue, embedded), resources.getLoopResources(), metrics),
                kept,
                beans);
    }

    @Bean
    KeptResults keptResults(Settings settings, Clock clock) {
        Secret redisUrl = settings.store().redisUrl();
        return redisUrl == null
                ? new LocalKeptResults(Runtime.getRuntime().maxMemory() / 8, clock)
                : new RedisKeptResults(new Redis(redisUrl.value()), KEPT_IN_REDIS_BYTES, clock);
    }

    @Bean
    @ConditionalOnMissingBean
    Outbound outbound(Settings settings) {
        return settings.outbound();
    }

    @Bean
    MemoryBudget memoryBudget(Metrics metrics) {
        MemoryBudget memory = MemoryBudget.ofHeap();
        metrics.gauge("charter.memory.held.bytes", memory::bytesHeld);
        return memory;
    }

    @Bean
    Store store(Settings settings, Clock clock) {
        return settings.store().open(clock);
    }

    @Bean
    Buckets buckets(Settings settings, Metrics metrics) {
        Secret redisUrl = settings.store().redisUrl();
        return redisUrl == null
                ? new LocalBuckets()
                : new RedisBuckets(new Redis(redisUrl.value()), metrics::limitCountedLocally);
    }

    @Bean
    @ConditionalOnMissingBean
    Clock clock() {
        return Clock.systemUTC();
    }

    private static BackendAddress addressOf(CatalogueSettings catalogue, EmbeddedBackends embedded) {
        RemoteBackend remote = catalogue.remote();
        return remote == null
                ? requireNonNull(embedded.byCatalogue().get(catalogue.name()))
                : BackendAddress.of(remote::url, remote.credential()::value);
    }
}
