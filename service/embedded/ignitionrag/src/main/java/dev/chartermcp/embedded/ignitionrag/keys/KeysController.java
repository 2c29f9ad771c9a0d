package dev.chartermcp.embedded.ignitionrag.keys;

import dev.chartermcp.api.ignitionrag.model.KeyValidation;
import dev.chartermcp.api.ignitionrag.model.ValidateKeyRequest;
import dev.chartermcp.api.ignitionrag.server.KeysApi;
import dev.chartermcp.embedded.Blocking;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

@RestController
final class KeysController implements KeysApi {
    private final ApiKeys keys;

    KeysController(ApiKeys keys) {
        this.keys = keys;
    }

    @Override
    public Mono<KeyValidation> validateKey(ValidateKeyRequest request, ServerWebExchange exchange) {
        return Blocking.call(() -> keys.holderOf(request.getApiKey()))
                .map(holder -> new KeyValidation()
                        .valid(true)
                        .organizationId(holder.organizationId())
                        .userId(holder.userId())
                        .scopeType(holder.scopeType()));
    }
}
