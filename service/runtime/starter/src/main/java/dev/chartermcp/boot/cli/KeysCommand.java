package dev.chartermcp.boot.cli;

import static java.util.Objects.requireNonNullElse;

import dev.chartermcp.boot.standalone.Launch;
import dev.chartermcp.core.auth.ServerKey;
import dev.chartermcp.core.auth.ServerKeys;
import dev.chartermcp.core.settings.GivenClaims;
import dev.chartermcp.spi.Caller;
import dev.chartermcp.spi.Scope;
import dev.chartermcp.spi.contract.Catalogue;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import reactor.core.publisher.Mono;

/** {@code keys create}, {@code list} and {@code revoke}. They work while a server runs on the same data. */
@Command(name = "keys", description = "Creates, lists and revokes client keys.")
public final class KeysCommand {
    /** The keys of an embedded backend, which only {@code charter.jar} has. */
    public interface OrganizationKeys {
        /** With a user, the key has user scope. */
        String create(String organization, @Nullable String user);

        List<Row> list();

        boolean revoke(String idOrKey);
    }

    public record Row(String id, String catalogue, String owner, String access, String createdAt) {}

    private final StoreAccess stored;
    private final @Nullable OrganizationKeys embedded;

    @Spec
    private CommandSpec spec;

    public KeysCommand(Launch launch, @Nullable OrganizationKeys embedded) {
        this.stored = new StoreAccess(launch);
        this.embedded = embedded;
    }

    @Command(name = "create", description = "Prints a new key, which cannot be shown again.")
    void create(
            @Option(
                            names = "--org",
                            paramLabel = "ORG",
                            description =
                                    "The organisation, where the catalogue has them. Alone, for a key of the embedded backend.")
                    @Nullable
                    String organization,
            @Option(
                            names = "--catalogue",
                            paramLabel = "NAME",
                            description = "The catalogue that the key is for. It needs --user.")
                    @Nullable
                    String catalogue,
            @Option(names = "--user", paramLabel = "USER", description = "The one user whose data the key reaches.")
                    @Nullable
                    String user,
            @Option(names = "--read-only", description = "With --catalogue, limits the key to tools that only read.")
                    boolean readOnly,
            @Option(
                            names = "--claim",
                            paramLabel = "NAME=VALUE",
                            description =
                                    "With --catalogue, a group or role of the user, such as roles=admin. It may be repeated.")
                    @Nullable
                    List<String> given) {
        Map<String, Set<String>> claims = claimsIn(requireNonNullElse(given, List.of()));
        if (!Stream.of(organization, user).allMatch(id -> id == null || Caller.isValidId(id))) {
            throw misuse("--org and --user must be " + Caller.VALID_ID + ".");
        }
        if (organization != null && catalogue == null && !readOnly && claims.isEmpty()) {
            if (embedded == null) {
                throw misuse(
                        "Such a key comes from the backend. For an embedded one, use charter.jar; for a chk_ key, add --catalogue.");
            }
            System.out.println(embedded.create(organization, user));
        } else if (catalogue != null && user != null) {
            String name = nameForKey(catalogue, organization != null);
            String key = withServerKeys(
                    keys -> keys.create(name, organization, user, readOnly ? Set.of(Scope.READ) : Scope.ALL, claims));
            System.out.println(key);
        } else {
            throw misuse("Give either --org [--user], or --catalogue and --user [--read-only] [--claim].");
        }
    }

    @Command(name = "list", description = "Lists keys by id, without the keys themselves.")
    void list() {
        List<Row> rows = new ArrayList<>(embedded == null ? List.of() : embedded.list());
        for (ServerKey key : withServerKeys(keys -> keys.list().collectList())) {
            String access = key.scopes().contains(Scope.WRITE) ? "user" : "user, read-only";
            String claims = key.claims().entrySet().stream()
                    .flatMap(claim -> claim.getValue().stream().map(value -> ", " + claim.getKey() + "=" + value))
                    .sorted()
                    .collect(Collectors.joining());
            String owner = (key.organizationId() == null ? "" : key.organizationId() + "/") + key.userId();
            rows.add(new Row(key.id(), key.catalogue(), owner, access + claims, key.createdAt()));
        }
        rows.add(0, new Row("ID", "CATALOGUE", "OWNER", "ACCESS", "CREATED"));
        rows.forEach(row -> System.out.printf(
                "%-26s %-12s %-24s %-16s %s%n", row.id(), row.catalogue(), row.owner(), row.access(), row.createdAt()));
    }

    @Command(name = "revoke", description = "Revokes a key. A running server stops accepting it within a minute.")
    int revoke(@Parameters(paramLabel = "ID|KEY") String idOrKey) {
        if (withServerKeys(keys -> keys.revoke(idOrKey)) || (embedded != null && embedded.revoke(idOrKey))) {
            System.out.println("Revoked.");
            return 0;
        }
        System.err.println("There is no such key. \"keys list\" shows their ids.");
        return 1;
    }

    /** Commas part the values, except in one that has an equals sign of its own, as a directory's names do. */
    private Map<String, Set<String>> claimsIn(List<String> options) {
        List<String> items = options.stream()
                .flatMap(option -> StringUtils.countMatches(option, '=') == 1
                        ? Stream.of(option.split(",", -1))
                        : Stream.of(option))
                .toList();
        return GivenClaims.parse(items, problem -> {
            throw misuse("--claim " + problem);
        });
    }

    private String nameForKey(String given, boolean hasOrganization) {
        String name = given.toLowerCase(Locale.ROOT);
        List<Catalogue> built = stored.reader().catalogues();
        Catalogue contract = built.stream()
                .filter(one -> one.name().equals(name))
                .findFirst()
                .orElse(null);
        if (contract == null && spec.root().subcommands().containsKey("serve") && name.matches("[a-z][a-z0-9-]*")) {
            System.err.printf(
                    "This jar has no catalogue \"%s\" of its own, so the key is for one that \"serve\" gives that name.%n",
                    name);
            return name;
        }
        if (contract == null || contract.backend().issuesKeys()) {
            throw misuse(built.stream()
                    .filter(one -> !one.backend().issuesKeys())
                    .map(Catalogue::name)
                    .collect(Collectors.joining(", ", "--catalogue must be one whose backend issues no keys: ", ".")));
        }
        if (contract.hasOrganizations() != hasOrganization) {
            throw misuse(
                    contract.hasOrganizations()
                            ? "The callers of %s have organisations, so --org is needed.".formatted(name)
                            : "The callers of %s have no organisations. Leave --org out.".formatted(name));
        }
        return name;
    }

    private <T> T withServerKeys(Function<ServerKeys, Mono<T>> work) {
        return stored.use((store, clock) -> work.apply(new ServerKeys(store, clock)));
    }

    private ParameterException misuse(String message) {
        return new ParameterException(spec.subcommands().get("create"), message);
    }
}
