package dev.chartermcp.embedded.miadi.users;

import dev.chartermcp.api.miadi.model.UserAccess;
import dev.chartermcp.api.miadi.server.UsersApi;
import dev.chartermcp.common.Variables;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

/** Admits the users that the operator has listed, and nobody else. */
@RestController
final class UsersController implements UsersApi {
    private static final String SETTING = "MIADI_USER_ACCESS";

    private final Map<String, String> permissions = new HashMap<>();

    UsersController(Variables variables) {
        for (String entry : variables.list(SETTING)) {
            int equals = entry.lastIndexOf('=');
            String permission = entry.substring(equals + 1).strip().toLowerCase(Locale.ROOT);
            if (equals > 0 && Set.of("read", "write").contains(permission)) {
                permissions.put(entry.substring(0, equals).strip(), permission);
            } else {
                variables.problem(
                        "%s has \"%s\"; write each entry as user=read or user=write.".formatted(SETTING, entry));
            }
        }
    }

    @Override
    public Mono<UserAccess> getUserAccess(String userId, ServerWebExchange exchange) {
        return Mono.just(
                new UserAccess().allowed(permissions.containsKey(userId)).permission(permissions.get(userId)));
    }
}
