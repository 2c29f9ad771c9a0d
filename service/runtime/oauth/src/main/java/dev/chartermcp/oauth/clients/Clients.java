package dev.chartermcp.oauth.clients;

import com.nimbusds.oauth2.sdk.AbstractOptionallyIdentifiedRequest;
import com.nimbusds.oauth2.sdk.OAuth2Error;
import com.nimbusds.oauth2.sdk.auth.ClientAuthentication;
import com.nimbusds.oauth2.sdk.auth.PlainClientSecret;
import com.nimbusds.oauth2.sdk.id.ClientID;
import dev.chartermcp.common.Digests;
import dev.chartermcp.core.store.RecordRepository;
import dev.chartermcp.core.store.Store;
import dev.chartermcp.oauth.OAuthException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/**
 * Registered clients. Anyone may register one or begin a sign-in with it, so those that no user has approved are few and
 * short-lived. The two stages have separate room, so that no registration displaces a client that is signing in.
 */
@Component
public final class Clients {
    static final Duration UNUSED_LIFETIME = Duration.ofDays(1);

    private static final Duration USED_LIFETIME = Duration.ofDays(365);
    static final int MAX_UNUSED = 10_000;

    private final RecordRepository<Client> unused;
    private final RecordRepository<Client> signingIn;
    private final RecordRepository<Client> used;

    Clients(Store store) {
        unused = new RecordRepository<>(store, "unused-client", Client.class);
        signingIn = new RecordRepository<>(store, "signing-in-client", Client.class);
        used = new RecordRepository<>(store, "client", Client.class);
    }

    /** It looks in the order in which a client moves, and so cannot miss one on its way. */
    public Mono<Client> registered(String id) {
        return unapproved(id).switchIfEmpty(used.get(id));
    }

    /** Like {@link #registered}, for a sign-in that {@code sender} begins. Only a client's first one writes anything. */
    public Mono<Client> beginSignIn(String id, String sender) {
        return signingIn
                .get(id)
                .switchIfEmpty(unused.get(id)
                        .delayUntil(client -> signingIn.addFor(sender, MAX_UNUSED, id, client, UNUSED_LIFETIME)))
                .switchIfEmpty(registered(id));
    }

    /** Keeps a client for a year from now. */
    public Mono<Void> keep(String id) {
        return keep(id, null);
    }

    /** The same, with what to keep in its place if the client has been dropped. */
    public Mono<Void> keep(String id, @Nullable Client ifDropped) {
        return used.update(id, same -> same, USED_LIFETIME)
                .switchIfEmpty(unapproved(id)
                        .switchIfEmpty(Mono.justOrEmpty(ifDropped))
                        .flatMap(client -> used.add(id, client, USED_LIFETIME))
                        .delayUntil(kept -> unused.take(id).then(signingIn.take(id))))
                .then();
    }

    /** The id of the client that sent a token or revocation request, once it has proved what it must. */
    public Mono<String> authenticate(AbstractOptionallyIdentifiedRequest request) {
        ClientAuthentication proof = request.getClientAuthentication();
        ClientID claimed = proof == null ? request.getClientID() : proof.getClientID();
        // A document's client is public, and what it presents must name it, so there is nothing to fetch.
        Mono<String> known = Mono.justOrEmpty(claimed)
                .map(ClientID::getValue)
                .flatMap(id -> Client.isDocumentUrl(id)
                        ? Mono.just(id)
                        : registered(id).filter(client -> proves(proof, client)).map(Client::id));
        return known.switchIfEmpty(Mono.error(
                () -> new OAuthException(OAuth2Error.INVALID_CLIENT, "The client is unknown or its secret is wrong.")));
    }

    Mono<Client> register(Client client, String sender) {
        return unused.addFor(sender, MAX_UNUSED, client.id(), client, UNUSED_LIFETIME);
    }

    private Mono<Client> unapproved(String id) {
        return unused.get(id).switchIfEmpty(signingIn.get(id));
    }

    private static boolean proves(@Nullable ClientAuthentication proof, Client client) {
        return client.secretHash() == null
                || (proof instanceof PlainClientSecret secret
                        && Digests.sha256(secret.getClientSecret().getValue()).equals(client.secretHash()));
    }
}
