package dev.chartermcp.embedded.miadi.forge;

import dev.chartermcp.api.miadi.model.ForgeState;
import dev.chartermcp.api.miadi.model.ForgeStateRequest;
import dev.chartermcp.api.miadi.model.GlyphMap;
import dev.chartermcp.api.miadi.server.ForgeApi;
import dev.chartermcp.common.Json;
import dev.chartermcp.embedded.Blocking;
import dev.chartermcp.embedded.Timestamps;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

@RestController
final class ForgeController implements ForgeApi {
    private final JdbcClient jdbc;
    private final GlyphMap glyphs =
            Json.MAPPER.readValue(ForgeController.class.getResourceAsStream("glyphs.json"), GlyphMap.class);

    ForgeController(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    @Override
    public Mono<ForgeState> getForgeState(ServerWebExchange exchange) {
        return Blocking.call(() -> stateOf(
                jdbc.sql("SELECT is_open FROM forge").query(Boolean.class).single()));
    }

    @Override
    public Mono<ForgeState> updateForgeState(ForgeStateRequest body, ServerWebExchange exchange) {
        return Blocking.call(() -> {
            jdbc.sql("UPDATE forge SET is_open = ?").param(body.getState()).update();
            return stateOf(body.getState()).message(body.getState() ? "The forge is open." : "The forge is closed.");
        });
    }

    @Override
    public Mono<GlyphMap> getGlyphMap(ServerWebExchange exchange) {
        return Mono.just(glyphs);
    }

    private static ForgeState stateOf(boolean open) {
        return new ForgeState().isOpen(open).timestamp(Timestamps.now());
    }
}
