package dev.chartermcp.boot.cli;

import dev.chartermcp.boot.standalone.Launch;
import dev.chartermcp.oauth.connect.Connection;
import dev.chartermcp.oauth.connect.ConnectionStore;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import reactor.core.publisher.Mono;

/** {@code connections list} and {@code drop}. They work while a server runs on the same data, and read no token. */
@Command(name = "connections", description = "Lists and drops users' connections to backends.")
public final class ConnectionsCommand {

    private static final String ROW = "%-16s %-32s %s%n";

    private final StoreAccess stored;

    public ConnectionsCommand(Launch launch) {
        this.stored = new StoreAccess(launch);
    }

    @Command(name = "list", description = "Lists who has connected which backend.")
    void list() {
        var all = withStore(store -> store.list().collectList());
        System.out.printf(ROW, "CATALOGUE", "USER", "CONNECTED");
        for (Connection connection : all) {
            String organization = connection.organizationId() == null ? "" : connection.organizationId() + "/";
            System.out.printf(
                    ROW, connection.catalogue(), organization + connection.userId(), connection.connectedAt());
        }
    }

    @Command(name = "drop", description = "Forgets a user's tokens. A running server stops using them at once.")
    int drop(
            @Option(names = "--catalogue", required = true, paramLabel = "NAME") String catalogue,
            @Option(names = "--user", required = true, paramLabel = "USER") String user,
            @Option(names = "--org", paramLabel = "ORG", description = "Where the catalogue has organisations.")
                    @Nullable
                    String organization) {
        long dropped = withStore(
                store -> store.dropAll(connection -> connection.catalogue().equalsIgnoreCase(catalogue)
                        && connection.userId().equals(user)
                        && Objects.equals(connection.organizationId(), organization)));
        if (dropped == 0) {
            System.err.println(
                    "There is no such connection. \"connections list\" shows them, with any --org before the user.");
            return 1;
        }
        System.out.println("Dropped.");
        return 0;
    }

    private <T> T withStore(Function<ConnectionStore, Mono<T>> work) {
        return stored.use((store, clock) -> work.apply(new ConnectionStore(store, clock)));
    }
}
