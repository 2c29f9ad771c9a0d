package dev.chartermcp.boot.standalone;

import dev.chartermcp.boot.autoconfigure.CharterAutoConfiguration;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.boot.autoconfigure.availability.ApplicationAvailabilityAutoConfiguration;
import org.springframework.boot.autoconfigure.context.ConfigurationPropertiesAutoConfiguration;
import org.springframework.boot.autoconfigure.context.LifecycleAutoConfiguration;
import org.springframework.boot.autoconfigure.ssl.SslAutoConfiguration;
import org.springframework.boot.reactor.netty.autoconfigure.NettyReactiveWebServerAutoConfiguration;
import org.springframework.boot.webflux.autoconfigure.HttpHandlerAutoConfiguration;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.web.reactive.DispatcherHandler;
import org.springframework.web.reactive.result.SimpleHandlerAdapter;
import org.springframework.web.server.adapter.WebHttpHandlerBuilder;
import org.springframework.web.server.handler.ResponseStatusExceptionHandler;

/**
 * In place of Spring Boot's whole auto-configuration, for an application that has no controller or route of its own. It
 * starts sooner and holds less.
 */
@Configuration(proxyBeanMethods = false)
@ImportAutoConfiguration({
    ApplicationAvailabilityAutoConfiguration.class,
    CharterAutoConfiguration.class,
    ConfigurationPropertiesAutoConfiguration.class,
    HttpHandlerAutoConfiguration.class,
    LifecycleAutoConfiguration.class,
    NettyReactiveWebServerAutoConfiguration.class,
    SslAutoConfiguration.class
})
public final class CharterAlone {
    @Bean(WebHttpHandlerBuilder.WEB_HANDLER_BEAN_NAME)
    DispatcherHandler webHandler() {
        return new DispatcherHandler();
    }

    @Bean
    SimpleHandlerAdapter charterHandlerAdapter() {
        return new SimpleHandlerAdapter();
    }

    /** For a request that is refused while its route is still being looked for. */
    @Bean
    ResponseStatusExceptionHandler charterStatusOfFailures() {
        return new ResponseStatusExceptionHandler();
    }
}
