package dev.chartermcp.codegen.diff.rules;

import dev.chartermcp.codegen.diff.change.ChangeRule;
import dev.chartermcp.codegen.diff.change.Pair;
import dev.chartermcp.codegen.diff.change.Verdicts;
import dev.chartermcp.codegen.model.CatalogueContract;
import dev.chartermcp.common.Json;
import dev.chartermcp.spi.contract.BackendContract;
import dev.chartermcp.spi.contract.Credentials;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Which credentials go where. A change is breaking if the same settings could then send another request. */
public final class ChangedCredentials implements ChangeRule<CatalogueContract> {
    @Override
    public void judge(Pair<CatalogueContract> catalogues, Verdicts verdicts) {
        Pair<BackendContract> backends =
                catalogues.map(catalogue -> catalogue.manifest().backend());
        Set<String> after = Set.copyOf(catalogues.after().operationIds());
        List<String> kept = catalogues.before().operationIds().stream()
                .filter(after::contains)
                .toList();
        judgeCredentials(
                backends.map(BackendContract::credentials),
                kept,
                verdicts.at("backend").at("credentials"));
        judgeServers(
                backends.map(BackendContract::servers),
                kept,
                verdicts.at("backend").at("servers"));
    }

    private static void judgeCredentials(Pair<Credentials> pair, List<String> operations, Verdicts verdicts) {
        if (pair.map(Credentials::required).differs()) {
            boolean required = pair.after().required();
            verdicts.record(required, "A credential is %s required.".formatted(required ? "now" : "no longer"));
        }
        Function<Credentials, List<String>> names =
                all -> all.schemes().stream().map(Credentials.Scheme::name).toList();
        pair.removed(names::apply).forEach(name -> verdicts.breaking("The scheme %s was removed.".formatted(name)));
        boolean tokenMoves = pair.map(ChangedCredentials::placeOfToken).differs();
        pair.added(names::apply)
                .forEach(name -> verdicts.record(
                        tokenMoves,
                        "The scheme %s was added%s."
                                .formatted(name, tokenMoves ? ", and the token is now sent another way" : "")));
        pair.kept(all -> Pair.byName(all.schemes(), Credentials.Scheme::name)).forEach((name, scheme) -> {
            if (scheme.differs()) {
                verdicts.at(name)
                        .breaking("It was %s, and is now %s.".formatted(shown(scheme.before()), shown(scheme.after())));
            }
        });
        // One that is new has no value yet, so it changes no request.
        List<String> earlier = names.apply(pair.before());
        for (String id : operations) {
            Pair<String> taken = pair.map(all -> {
                List<String> own = all.operations().get(id);
                return own != null && own.isEmpty()
                        ? "no credential"
                        : "the schemes "
                                + (own == null ? all.usualNames() : own)
                                        .stream()
                                                .filter(name -> earlier.contains(name)
                                                        && names.apply(pair.after())
                                                                .contains(name))
                                                .toList();
            });
            if (taken.differs()) {
                verdicts.at(id).breaking("It took %s, and now takes %s.".formatted(taken.before(), taken.after()));
            }
        }
    }

    private static void judgeServers(
            Pair<List<BackendContract.Server>> pair, List<String> operations, Verdicts verdicts) {
        Pair<Map<String, String>> serverOf = pair.map(servers -> {
            Map<String, String> byOperation = new HashMap<>();
            servers.forEach(server ->
                    server.operations().forEach(id -> byOperation.put(id, "the server " + server.name())));
            return byOperation;
        });
        for (String id : operations) {
            Pair<String> server = serverOf.map(all -> all.getOrDefault(id, "the backend's URL"));
            if (server.differs()) {
                verdicts.at(id)
                        .breaking("It was sent to %s, and now is to %s.".formatted(server.before(), server.after()));
            }
        }
        pair.added(servers -> servers.stream().map(BackendContract.Server::name).toList())
                .forEach(name -> verdicts.safe("The server %s was added.".formatted(name)));
        pair.kept(servers -> Pair.byName(servers, BackendContract.Server::name)).forEach((name, server) -> {
            if (server.map(BackendContract.Server::url).differs()) {
                verdicts.at(name)
                        .breaking("Its URL was %s, and is now %s."
                                .formatted(server.before().url(), server.after().url()));
            }
        });
    }

    /** With exactly one scheme the token is that scheme's, and otherwise it is a Bearer token. */
    private static String placeOfToken(Credentials credentials) {
        List<Credentials.Scheme> schemes = credentials.schemes();
        return schemes.size() == 1 && schemes.get(0).type() != Credentials.Type.BEARER ? shown(schemes.get(0)) : "";
    }

    private static String shown(Credentials.Scheme scheme) {
        return Json.MAPPER
                .valueToTree(scheme)
                .asObject()
                .removeIf(value -> value.isNull()
                        || (value.isArray() && value.isEmpty())
                        || value.stringValue("-").isEmpty())
                .without("name")
                .toString();
    }
}
