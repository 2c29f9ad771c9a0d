package dev.chartermcp.oauth.connect;

import dev.chartermcp.core.auth.ConnectedUsers;
import dev.chartermcp.core.backend.UserCredential;
import dev.chartermcp.core.backend.UserTokenEndpoint;
import dev.chartermcp.core.catalogue.ServedCatalogue;
import dev.chartermcp.core.observe.EventLog;
import dev.chartermcp.core.request.RequestRefusedException;
import dev.chartermcp.core.request.Trace;
import dev.chartermcp.spi.Caller;
import dev.chartermcp.spi.ToolException;
import java.time.Clock;
import java.time.Duration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** Each user's tokens for a backend. They are read from the store for each request, so every replica sees a disconnect at once. */
@Component
public final class UserConnections implements ConnectedUsers {

    /** How long a call waits for a renewal while the old token is still good. */
    private static final Duration PATIENCE = Duration.ofSeconds(2);

    private static final Logger log = LoggerFactory.getLogger(UserConnections.class);
    private static final Logger securityLog = LoggerFactory.getLogger(EventLog.SECURITY);

    private record Held(Connection connection, Tokens tokens) {}

    private final ConnectionStore store;
    private final TokenSeals seals;
    private final Renewals renewals;
    private final ConnectLinks links;
    private final Clock clock;

    UserConnections(ConnectionStore store, TokenSeals seals, Renewals renewals, ConnectLinks links, Clock clock) {
        this.store = store;
        this.seals = seals;
        this.renewals = renewals;
        this.links = links;
        this.clock = clock;
    }

    /** Whether there is a token that is good, or can be renewed, as far as this server knows. */
    public Mono<Boolean> isConnected(Caller user, ServedCatalogue catalogue) {
        return find(Connection.idOf(user), catalogue)
                .filter(held -> held.tokens().refresh() != null
                        || clock.millis() < held.tokens().usableUntil())
                .hasElement();
    }

    /** In place of any earlier connection. */
    public Mono<Void> connect(Caller user, ServedCatalogue catalogue, UserTokenEndpoint.Issued issued, Trace trace) {
        String sealed = seals.seal(Tokens.of(issued, null, clock.millis()), Connection.idOf(user), catalogue);
        return store.keep(user, sealed)
                .doOnNext(kept -> record("backend connected", user, trace))
                .then();
    }

    /** Whether there was a connection. */
    public Mono<Boolean> disconnect(Caller user, Trace trace) {
        return store.drop(Connection.idOf(user))
                .doOnNext(dropped -> record("backend disconnected", user, trace))
                .hasElement();
    }

    @Override
    public UserCredential credentialOf(Caller user, ServedCatalogue catalogue, String origin) {
        String id = Connection.idOf(user);
        String title = catalogue.contract().title();
        Mono<String> advice = Mono.defer(() -> links.make(user, origin))
                .map(link ->
                        ("Ask the user to open this link in their browser and connect their %s account, then call again."
                                        + " It works once, for %d minutes: %s")
                                .formatted(title, ConnectLinks.LIFETIME.toMinutes(), link));
        return new UserCredential() {
            @Override
            public Mono<String> value() {
                return asToolErrors(find(id, catalogue)
                        .flatMap(held -> usable(held, id, catalogue))
                        .map(tokens -> tokens.access().value())
                        .switchIfEmpty(advice.flatMap(hint -> Mono.error(UserCredential.required(
                                "Your %s account is not connected, or its connection has ended. Nothing was sent."
                                        .formatted(title),
                                hint)))));
            }

            @Override
            public Mono<String> inPlaceOf(String refused) {
                return asToolErrors(find(id, catalogue)
                        .flatMap(held -> held.tokens().access().matches(refused)
                                ? renewals.after(held.connection(), held.tokens(), id, catalogue)
                                : Mono.just(held.tokens()))
                        .map(tokens -> tokens.access().value()));
            }

            @Override
            public Mono<String> adviceOnRefusal() {
                return asToolErrors(advice);
            }
        };
    }

    private Mono<Tokens> usable(Held held, String id, ServedCatalogue catalogue) {
        Tokens tokens = held.tokens();
        long now = clock.millis();
        if (now < tokens.renewAt() || (tokens.refresh() == null && now < tokens.usableUntil())) {
            return Mono.just(tokens);
        }
        Mono<Tokens> renewed = renewals.after(held.connection(), tokens, id, catalogue);
        return now < tokens.usableUntil() ? renewed.timeout(PATIENCE).onErrorReturn(tokens) : renewed;
    }

    private Mono<Held> find(String id, ServedCatalogue catalogue) {
        return store.find(id).flatMap(connection -> {
            TokenSeals.Opened opened = seals.open(connection, id, catalogue).orElse(null);
            if (opened == null) {
                log.warn(
                        "A connection to {} was made under another CONNECTION_SECRET, OAuth client or token URL. Its user must connect again.",
                        catalogue.name());
                return Mono.empty();
            }
            var held = new Held(connection, opened.tokens());
            return opened.underOldSecret()
                    ? store.sealAgain(id, connection, seals.seal(opened.tokens(), id, catalogue))
                            .map(resealed -> new Held(resealed, opened.tokens()))
                            .defaultIfEmpty(held)
                    : Mono.just(held);
        });
    }

    private static <T> Mono<T> asToolErrors(Mono<T> step) {
        return step.onErrorMap(
                RequestRefusedException.class,
                outage -> new ToolException(
                        "STORE_UNAVAILABLE",
                        "The server cannot reach its store, which holds your connection to the backend.",
                        "That request was not carried out. Try again shortly."));
    }

    private static void record(String event, Caller user, Trace trace) {
        securityLog
                .atInfo()
                .addKeyValue("requestId", trace.requestId())
                .addKeyValue("catalogue", user.catalogue())
                .addKeyValue("organizationId", user.organizationId())
                .addKeyValue("userId", user.userId())
                .log(event);
    }
}
