package dev.chartermcp.embedded.host;

import dev.chartermcp.common.Json;
import dev.chartermcp.common.Variables;
import dev.chartermcp.embedded.ApiException;
import dev.chartermcp.embedded.BackendFolder;
import dev.chartermcp.embedded.EmbeddedBackend;
import dev.chartermcp.embedded.OpenPath;
import dev.chartermcp.outbound.Outbound;
import dev.chartermcp.storage.Database;
import java.time.Clock;
import java.util.List;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.http.codec.ServerCodecConfigurer;
import org.springframework.http.codec.json.JacksonJsonDecoder;
import org.springframework.http.codec.json.JacksonJsonEncoder;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.web.filter.reactive.ServerWebExchangeContextFilter;
import org.springframework.web.reactive.config.EnableWebFlux;
import org.springframework.web.reactive.config.WebFluxConfigurer;
import org.springframework.web.server.WebExceptionHandler;
import org.springframework.web.server.WebFilter;
import reactor.core.publisher.Mono;

/** The beans that every embedded backend starts with. */
@Configuration(proxyBeanMethods = false)
@EnableWebFlux
class HostConfiguration implements WebFluxConfigurer {
    static final int MAX_BODY_MEGABYTES = 16;

    @Override
    public void configureHttpMessageCodecs(ServerCodecConfigurer codecs) {
        codecs.defaultCodecs().jacksonJsonDecoder(new JacksonJsonDecoder(Json.MAPPER));
        codecs.defaultCodecs().jacksonJsonEncoder(new JacksonJsonEncoder(Json.MAPPER));
        codecs.defaultCodecs().maxInMemorySize(MAX_BODY_MEGABYTES << 20);
    }

    @Bean
    BackendFolder backendFolder(EmbeddedBackend backend, Variables variables) {
        return BackendFolder.of(backend.catalogue(), variables);
    }

    @Bean
    Database database(EmbeddedBackend backend, BackendFolder folder) {
        return Database.open(folder.resolve("data.db"), "db/" + backend.catalogue());
    }

    @Bean
    JdbcClient jdbcClient(Database database) {
        return database.jdbc();
    }

    @Bean
    Outbound outbound(Variables variables) {
        return new Outbound(variables.list("OUTBOUND_ALLOWED_HOSTS"), variables::problem);
    }

    @Bean
    Clock clock() {
        return Clock.systemUTC();
    }

    /** Each hook checks a secret of its own. */
    @Bean
    OpenPath openHooksPath() {
        return new OpenPath("/hooks/");
    }

    /** A backend's own filter may come first, and admit a request by giving it a principal. */
    @Bean
    @Order(Ordered.HIGHEST_PRECEDENCE + 1)
    WebFilter serviceSecretFilter(ServiceCredentials credentials, List<OpenPath> openPaths) {
        return (exchange, chain) -> {
            String path = exchange.getRequest().getPath().value();
            return credentials.presentIn(exchange.getRequest().getHeaders())
                            || openPaths.stream().anyMatch(open -> path.startsWith(open.prefix()))
                    ? chain.filter(exchange)
                    : exchange.getPrincipal()
                            .switchIfEmpty(Mono.error(() -> new ApiException(
                                    401, "INVALID_SERVICE_KEY", "The service secret is missing or wrong.")))
                            .then(Mono.defer(() -> chain.filter(exchange)));
        };
    }

    @Bean
    WebFilter requestCheck(EmbeddedBackend backend) {
        return new RequestCheck(backend.contract().operations());
    }

    /** Lets helpers read the request from Reactor's context, so that controllers need not hand it on. */
    @Bean
    WebFilter exchangeInContextFilter() {
        return new ServerWebExchangeContextFilter();
    }

    @Bean
    @Order(Ordered.HIGHEST_PRECEDENCE)
    WebExceptionHandler errorReplies() {
        return new ErrorReplies();
    }
}
