package com.example.shop;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chartermcp.core.web.CharterPaths;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.core.annotation.Order;
import org.springframework.core.env.MapPropertySource;
import org.springframework.core.env.StandardEnvironment;
import org.springframework.core.env.SystemEnvironmentPropertySource;
import org.springframework.http.HttpHeaders;
import org.springframework.http.client.ReactorResourceFactory;
import org.springframework.http.server.reactive.ServerHttpResponse;
import org.springframework.security.config.Customizer;
import org.springframework.security.config.web.server.ServerHttpSecurity;
import org.springframework.security.web.server.SecurityWebFilterChain;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.WebExceptionHandler;
import org.springframework.web.server.WebFilter;
import reactor.core.publisher.Mono;

/** An application that was there before Charter, with its own controller, filters, error handler and bean names. */
@SpringBootApplication(proxyBeanMethods = false)
class Shop {
    static final String ADMIN = "Basic " + HttpHeaders.encodeBasicAuth("admin", "admin-password", UTF_8);

    static ConfigurableApplicationContext start(
            Map<String, Object> variables, Map<String, Object> properties, Class<?>... more) {
        var environment = new StandardEnvironment();
        String system = StandardEnvironment.SYSTEM_ENVIRONMENT_PROPERTY_SOURCE_NAME;
        environment.getPropertySources().replace(system, new SystemEnvironmentPropertySource(system, variables));
        environment.getPropertySources().addLast(new MapPropertySource("shop", properties));
        var shop = new SpringApplication(Shop.class);
        shop.addPrimarySources(List.of(more));
        shop.setEnvironment(environment);
        shop.setDefaultProperties(Map.of(
                "server.address", "127.0.0.1",
                "server.port", 0,
                "spring.security.user.name", "admin",
                "spring.security.user.password", "admin-password",
                "management.endpoint.health.show-details", "always"));
        return shop.run();
    }

    /** Several shops run in one JVM, and closing one would dispose of the global resources. */
    @Bean
    ReactorResourceFactory resourcesOfItsOwn() {
        var resources = new ReactorResourceFactory();
        resources.setUseGlobalResources(false);
        resources.setShutdownQuietPeriod(Duration.ZERO);
        return resources;
    }

    @Bean
    @Order(1)
    SecurityWebFilterChain charterChain(ServerHttpSecurity http, CharterPaths charter) {
        return http.securityMatcher(charter)
                .csrf(ServerHttpSecurity.CsrfSpec::disable)
                .build();
    }

    @Bean
    SecurityWebFilterChain shopChain(ServerHttpSecurity http) {
        return http.authorizeExchange(paths -> paths.anyExchange().authenticated())
                .httpBasic(Customizer.withDefaults())
                .build();
    }

    @Bean
    WebFilter openingHours() {
        return (exchange, chain) -> {
            exchange.getResponse().getHeaders().set("X-Shop", "seen");
            return exchange.getRequest().getHeaders().containsHeader("X-After-Hours")
                    ? Mono.error(new IllegalStateException("Closed"))
                    : chain.filter(exchange);
        };
    }

    @Bean
    @Order(-10)
    WebExceptionHandler apologies() {
        return (exchange, failure) -> {
            ServerHttpResponse response = exchange.getResponse();
            response.setRawStatusCode(418);
            return response.writeWith(Mono.just(response.bufferFactory().wrap("Sorry".getBytes(UTF_8))));
        };
    }

    @Bean({"store", "settings", "metrics", "clients", "resources", "pages", "catalogues"})
    String namesThatCharterCouldWant() {
        return "The shop's";
    }

    @RestController
    static class Counter {
        @GetMapping({"/", "/notes", "/health", "/metrics", "/contracts/notes/index.json"})
        String page() {
            return "The shop's";
        }

        @GetMapping("/broken")
        String broken() {
            throw new IllegalStateException("Broken");
        }
    }
}
