package dev.chartermcp.embedded.ignitionrag.tenancy;

import dev.chartermcp.embedded.ApiException;
import dev.chartermcp.embedded.Blocking;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.springframework.http.HttpHeaders;
import org.springframework.web.filter.reactive.ServerWebExchangeContextFilter;
import reactor.core.publisher.Mono;

/** Gives a controller the tenant that the request's three {@code X-MCP-*} headers name. */
public final class Tenants {
    public static final String ORGANIZATION_HEADER = "X-MCP-Organization-Id";
    public static final String USER_HEADER = "X-MCP-User-Id";
    public static final String SCOPE_HEADER = "X-MCP-Scope-Type";

    private Tenants() {}

    /** Does blocking work for the tenant, off the event loop. */
    public static <T> Mono<T> call(Function<Tenant, T> work) {
        return current().flatMap(tenant -> Blocking.call(() -> work.apply(tenant)));
    }

    public static Mono<Void> run(Consumer<Tenant> work) {
        return current().flatMap(tenant -> Blocking.run(() -> work.accept(tenant)));
    }

    private static Mono<Tenant> current() {
        return Mono.deferContextual(context -> Mono.just(read(ServerWebExchangeContextFilter.getExchange(context)
                .orElseThrow()
                .getRequest()
                .getHeaders())));
    }

    private static Tenant read(HttpHeaders headers) {
        String organizationId = header(headers, ORGANIZATION_HEADER)
                .orElseThrow(
                        () -> ApiException.invalid("organizationId is required: send " + ORGANIZATION_HEADER + "."));
        Optional<String> userId = header(headers, USER_HEADER);
        return switch (header(headers, SCOPE_HEADER).orElse("organization")) {
            case "organization" -> new Tenant(organizationId, userId.orElse(organizationId), false);
            case "user" ->
                Tenant.user(
                        organizationId,
                        userId.orElseThrow(() -> ApiException.invalid("User scope needs " + USER_HEADER + ".")));
            default -> throw ApiException.invalid(SCOPE_HEADER + " must be user or organization.");
        };
    }

    private static Optional<String> header(HttpHeaders headers, String name) {
        return Optional.ofNullable(headers.getFirst(name)).filter(value -> !value.isBlank());
    }
}
