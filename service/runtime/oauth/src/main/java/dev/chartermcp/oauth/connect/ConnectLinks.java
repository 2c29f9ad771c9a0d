package dev.chartermcp.oauth.connect;

import dev.chartermcp.common.Digests;
import dev.chartermcp.common.Unguessable;
import dev.chartermcp.core.store.RecordRepository;
import dev.chartermcp.core.store.Store;
import dev.chartermcp.spi.Caller;
import java.time.Duration;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/**
 * The links in tool errors. One may be read by a model, a log or another person, so it proves nothing: it only says which user
 * must sign in. It is stored by its hash.
 */
@Component
public final class ConnectLinks {

    static final Duration LIFETIME = Duration.ofMinutes(10);

    private static final int MAX_LINKS = 20_000;

    /** Each holds the id of its user's connection. */
    private final RecordRepository<String> repository;

    ConnectLinks(Store store) {
        repository = new RecordRepository<>(store, "connect-link", String.class);
    }

    /** Where a catalogue's links lead. */
    public static String pathOf(String catalogue) {
        return "/oauth/connect/" + catalogue;
    }

    /** One for each catalogue, so that no backend's answer can be taken for another's. */
    public static String callbackOf(String catalogue) {
        return pathOf(catalogue) + "/callback";
    }

    /** The id of the {@link Connection} that the link is for. Empty if it is unknown, used or too old. */
    public Mono<String> connectionOf(String link) {
        return repository.get(Digests.sha256(link));
    }

    /** Of two who try at once, one gets true. */
    public Mono<Boolean> use(String link) {
        return repository.take(Digests.sha256(link)).hasElement();
    }

    Mono<String> make(Caller user, String origin) {
        String link = Unguessable.hex(16);
        String id = Connection.idOf(user);
        return repository
                .addFor(id, MAX_LINKS, Digests.sha256(link), id, LIFETIME)
                .thenReturn(origin + pathOf(user.catalogue()) + "?link=" + link);
    }
}
