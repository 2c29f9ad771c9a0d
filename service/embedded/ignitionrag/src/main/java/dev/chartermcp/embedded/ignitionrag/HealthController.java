package dev.chartermcp.embedded.ignitionrag;

import dev.chartermcp.api.ignitionrag.model.Health;
import dev.chartermcp.api.ignitionrag.server.HealthApi;
import dev.chartermcp.embedded.Blocking;
import dev.chartermcp.embedded.OpenPath;
import org.springframework.context.annotation.Bean;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

/** Healthy means that the database answers. */
@RestController
final class HealthController implements HealthApi {
    private final JdbcClient jdbc;

    HealthController(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    @Bean
    static OpenPath openHealthPath() {
        return new OpenPath("/health");
    }

    @Override
    public Mono<Health> getHealth(ServerWebExchange exchange) {
        return Blocking.run(() ->
                        jdbc.sql("SELECT 1 FROM collections LIMIT 1").query().listOfRows())
                .thenReturn(new Health().status("ok"));
    }
}
