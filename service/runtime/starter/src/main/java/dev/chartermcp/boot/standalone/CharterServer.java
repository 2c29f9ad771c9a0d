package dev.chartermcp.boot.standalone;

import dev.chartermcp.core.catalogue.EmbeddedBackends;
import static java.util.Objects.requireNonNull;

import dev.chartermcp.core.settings.HttpSettings;
import dev.chartermcp.core.settings.Settings;
import java.util.List;
import java.util.Map;
import org.springframework.boot.Banner;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.web.server.context.WebServerApplicationContext;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.env.AbstractEnvironment;
import org.springframework.core.env.MapPropertySource;

/** A running server. Closing it lets the calls in flight finish. */
public final class CharterServer implements AutoCloseable {
    private final ConfigurableApplicationContext context;

    private CharterServer(ConfigurableApplicationContext context) {
        this.context = context;
    }

    /** {@code extras} become beans: more routes, or another clock. */
    public static CharterServer start(Settings settings, EmbeddedBackends embedded, List<?> extras) {
        var application = new SpringApplication(StandaloneConfiguration.class);
        application.setWebApplicationType(
                settings.stdio() == null ? WebApplicationType.REACTIVE : WebApplicationType.NONE);
        application.setBannerMode(Banner.Mode.OFF);
        application.setLogStartupInfo(false);
        application.setRegisterShutdownHook(false);
        application.setEnvironment(springProperties(settings.http()));
        application.addInitializers(context -> {
            context.getBeanFactory().registerSingleton("settings", settings);
            context.getBeanFactory().registerSingleton("embeddedBackends", embedded);
            extras.forEach(bean ->
                    context.getBeanFactory().registerSingleton(bean.getClass().getName(), bean));
        });
        return new CharterServer(application.run());
    }

    public int port() {
        return requireNonNull(((WebServerApplicationContext) context).getWebServer())
                .getPort();
    }

    public <T> T bean(Class<T> type) {
        return context.getBean(type);
    }

    @Override
    public void close() {
        context.close();
    }

    /** Spring sees these alone, so that no stray variable or application.yaml changes what {@link Settings} says. */
    private static AbstractEnvironment springProperties(HttpSettings http) {
        var environment = new AbstractEnvironment() {};
        environment
                .getPropertySources()
                .addFirst(new MapPropertySource(
                        "charter",
                        Map.of(
                                "server.address", http.address().getHostAddress(),
                                "server.port", http.port(),
                                "server.max-http-request-header-size", "32KB",
                                "server.forward-headers-strategy", "none",
                                "spring.lifecycle.timeout-per-shutdown-phase", "55s",
                                "spring.web.resources.add-mappings", false,
                                "spring.config.location", "")));
        return environment;
    }
}
