package dev.chartermcp.oauth.connect;

import static java.util.Objects.requireNonNull;

import dev.chartermcp.common.InvalidSettingsException;
import dev.chartermcp.common.Json;
import dev.chartermcp.common.Unguessable;
import dev.chartermcp.core.catalogue.ServedCatalogue;
import dev.chartermcp.core.settings.ActAs;
import dev.chartermcp.core.settings.Secret;
import dev.chartermcp.core.settings.Settings;
import dev.chartermcp.oauth.grants.Seal;
import dev.chartermcp.storage.PrivateFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Component;

/**
 * Encrypts a connection's tokens under {@code CONNECTION_SECRET}, which is never in the store. They open only for the same user,
 * and for the OAuth server and client that they came from.
 */
@Component
final class TokenSeals {

    /** {@code underOldSecret} says that they should be sealed again. */
    record Opened(Tokens tokens, boolean underOldSecret) {}

    private final List<Secret> newestFirst;

    TokenSeals(Settings settings) {
        newestFirst = settings.catalogues().stream()
                .map(catalogue -> catalogue.actAs())
                .filter(ActAs.Connect.class::isInstance)
                .map(connect -> ((ActAs.Connect) connect).secrets())
                .findFirst()
                .map(given -> given.isEmpty()
                        ? keptIn(settings.store().dataDir().resolve("server/connection-secret"))
                        : given)
                .orElse(List.of());
    }

    String seal(Tokens tokens, String id, ServedCatalogue catalogue) {
        return sealOf(newestFirst.get(0), id, catalogue).close(Json.MAPPER.writeValueAsString(tokens));
    }

    Optional<Opened> open(Connection connection, String id, ServedCatalogue catalogue) {
        return newestFirst.stream()
                .flatMap(secret -> sealOf(secret, id, catalogue)
                        .open(requireNonNull(connection.sealedTokens()))
                        .map(json -> new Opened(
                                Json.MAPPER.readValue(json, Tokens.class), !secret.equals(newestFirst.get(0))))
                        .stream())
                .findFirst();
    }

    private static Seal sealOf(Secret secret, String id, ServedCatalogue catalogue) {
        var client = ((ActAs.Connect) catalogue.settings().actAs()).client();
        return new Seal(String.join("\n", "connection", id, client.tokenUrl().toString(), client.id(), secret.value()));
    }

    private static List<Secret> keptIn(Path file) {
        try {
            return List.of(new Secret(
                    PrivateFiles.readOrWrite(file, Unguessable.token()).strip()));
        } catch (IOException unwritable) {
            throw new InvalidSettingsException(
                    List.of("CONNECTION_SECRET is missing, and one cannot be kept: " + unwritable));
        }
    }
}
