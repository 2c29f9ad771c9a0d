package dev.chartermcp.boot.cli;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.chartermcp.boot.standalone.Launch;
import dev.chartermcp.core.auth.NeverForwarded;
import dev.chartermcp.core.backend.Backend;
import dev.chartermcp.core.backend.BackendAddress;
import dev.chartermcp.core.backend.UserCredential;
import dev.chartermcp.core.catalogue.EmbeddedBackends;
import dev.chartermcp.core.observe.Metrics;
import dev.chartermcp.core.probe.BackendProbe;
import dev.chartermcp.core.probe.Finding;
import dev.chartermcp.core.settings.ActAs;
import dev.chartermcp.core.settings.CatalogueSettings;
import dev.chartermcp.core.settings.RemoteBackend;
import dev.chartermcp.core.settings.Secret;
import dev.chartermcp.spi.Caller;
import dev.chartermcp.spi.Scope;
import dev.chartermcp.spi.contract.Catalogue;
import dev.chartermcp.spi.contract.Operation;
import io.micrometer.core.instrument.composite.CompositeMeterRegistry;
import java.io.PrintWriter;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;
import reactor.core.publisher.Mono;
import reactor.netty.http.HttpResources;

/** Exits 1 if any operation is missing, differently shaped or failed. */
@Command(name = "check-backend", description = "Tries each configured backend against its contract, with reads only.")
public final class CheckBackendCommand implements Callable<Integer> {

    private final Launch launch;

    @Spec
    private CommandSpec spec;

    @Option(names = "--org", paramLabel = "ORG", description = "The organisation to read as. One with data shows more.")
    private String organization = "charter-check";

    @Option(names = "--user", paramLabel = "USER", description = "The user to read as. Default: the organisation's id.")
    private @Nullable String user;

    public CheckBackendCommand(Launch launch) {
        this.launch = launch;
    }

    @Override
    public Integer call() {
        if (!Caller.isValidId(organization) || (user != null && !Caller.isValidId(user))) {
            throw new ParameterException(spec.commandLine(), "--org and --user must be " + Caller.VALID_ID + ".");
        }
        boolean sound = true;
        for (CatalogueSettings catalogue : launch.settings(Set.of()).catalogues()) {
            sound &= check(catalogue, spec.commandLine().getOut());
        }
        return sound ? 0 : 1;
    }

    private boolean check(CatalogueSettings catalogue, PrintWriter out) {
        RemoteBackend remote = requireNonNull(catalogue.remote());
        BackendAddress address = EmbeddedBackends.NONE.addressOf(catalogue);
        Map<Finding.Verdict, Integer> counts = new TreeMap<>();
        out.printf("%s at %s%n", catalogue.contract().title(), remote.url());
        Optional<String> lacking = lacking(catalogue);
        if (lacking.isPresent()) {
            out.println("  Not checked: " + lacking.get());
            return false;
        }
        try (var backend =
                new Backend(catalogue, address, HttpResources.get(), new Metrics(new CompositeMeterRegistry()))) {
            new BackendProbe(catalogue, backend, caller(catalogue)).run().forEachOrdered(finding -> {
                Operation operation = finding.operation();
                counts.merge(finding.verdict(), 1, Integer::sum);
                out.println("  %-18s %s (%s %s) %s"
                        .formatted(
                                finding.verdict().label(),
                                operation.id(),
                                operation.method(),
                                operation.path(),
                                finding.detail())
                        .stripTrailing());
            });
        }
        out.println(counts.entrySet().stream()
                .map(count -> count.getValue() + " " + count.getKey().label())
                .collect(Collectors.joining(", ", "", ".")));
        return counts.keySet().stream().noneMatch(Finding.Verdict::isFault);
    }

    /** A catalogue that acts as its users is checked as one of them, and never as the operator. */
    private Optional<String> lacking(CatalogueSettings catalogue) {
        if (catalogue.actAs() instanceof ActAs.Header named && user == null && named.localUser() == null) {
            return Optional.of("it acts as each user, so name one of the backend's with --user.");
        }
        return catalogue.actAs().usesUsersCredential() && ownKeyFor(catalogue) == null
                ? Optional.of("it acts as each user, so set %sAPI_KEY to a user's own key or token."
                        .formatted(Catalogue.settingPrefix(catalogue.name())))
                : Optional.empty();
    }

    private Caller caller(CatalogueSettings catalogue) {
        String local = catalogue.actAs() instanceof ActAs.Header named ? named.localUser() : null;
        String userId = requireNonNullElse(user, requireNonNullElse(local, organization));
        Caller caller = !catalogue.contract().hasOrganizations()
                ? Caller.user(catalogue.name(), userId, Set.of(Scope.READ))
                : new Caller(catalogue.name(), organization, userId, Caller.ScopeType.ORGANIZATION, Set.of(Scope.READ));
        Secret key = catalogue.actAs().usesUsersCredential() ? ownKeyFor(catalogue) : null;
        return key == null ? caller : caller.withCredential((UserCredential) () -> Mono.just(key.value()));
    }

    private @Nullable Secret ownKeyFor(CatalogueSettings catalogue) {
        Secret given = launch.reader().properties().of(catalogue.name()).apiKey();
        return given == null || NeverForwarded.isOurKey(given.value()) ? null : given;
    }
}
