package dev.chartermcp.core.backend;

import static java.util.Objects.requireNonNull;

import dev.chartermcp.core.settings.ActAs;
import dev.chartermcp.core.settings.CatalogueSettings;
import dev.chartermcp.spi.BackendException;
import dev.chartermcp.spi.ToolException;
import dev.chartermcp.spi.contract.Catalogue;
import java.util.function.Function;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/**
 * Sends the requests of a catalogue that acts with its users' own credentials. For a user who has none nothing is sent. A
 * backend that answers 401 has done nothing, so the request is sent once more if the credential can be renewed.
 */
final class UserRequests {

    private final CatalogueSettings settings;

    UserRequests(CatalogueSettings settings) {
        this.settings = settings;
    }

    /** {@code errorOf} reads a 401 that stands. */
    Mono<BackendReply> send(
            Sender sender,
            Function<String, Mono<BackendReply>> request,
            Function<BackendReply, BackendException> errorOf) {
        UserCredential credential = sender.credential();
        if (credential == null) {
            return Mono.error(this::missing);
        }
        Function<String, Mono<BackendReply>> noted = value -> request.apply(sender.noteSent(value));
        return credential
                .value()
                .single()
                .flatMap(first -> noted.apply(first)
                        .flatMap(reply -> reply.status() == 401
                                ? credential.inPlaceOf(first).flatMap(noted).defaultIfEmpty(reply)
                                : Mono.just(reply)))
                .flatMap(reply -> reply.status() == 401
                        ? credential
                                .adviceOnRefusal()
                                .flatMap(advice -> Mono.<BackendReply>error(refused(errorOf.apply(reply), advice)))
                                .defaultIfEmpty(reply)
                        : Mono.just(reply));
    }

    /** {@code request} fails with a {@link BackendException} if it is refused, and then has given nothing. */
    <T> Flux<T> stream(Sender sender, Function<String, Flux<T>> request) {
        UserCredential credential = sender.credential();
        if (credential == null) {
            return Flux.error(this::missing);
        }
        Function<String, Flux<T>> noted = value -> request.apply(sender.noteSent(value));
        return credential
                .value()
                .single()
                .flatMapMany(first -> noted.apply(first)
                        .onErrorResume(
                                UserRequests::isRefusal,
                                refusal -> credential
                                        .inPlaceOf(first)
                                        .switchIfEmpty(Mono.error(refusal))
                                        .flatMapMany(noted)))
                .onErrorResume(
                        UserRequests::isRefusal,
                        refusal -> credential
                                .adviceOnRefusal()
                                .<Throwable>map(advice -> refused((BackendException) refusal, advice))
                                .defaultIfEmpty(refusal)
                                .flatMap(Mono::error));
    }

    private static boolean isRefusal(Throwable failure) {
        return failure instanceof BackendException refused && refused.status() == 401;
    }

    private static BackendException refused(BackendException said, String advice) {
        return new BackendException(
                401,
                "USER_CREDENTIAL_REFUSED",
                "The backend refused your credential for this call. " + requireNonNull(said.getMessage()),
                advice,
                said.details());
    }

    private ToolException missing() {
        String title = settings.contract().title();
        return UserCredential.required(
                "This server calls %s with each user's own credential, and you have none here. Nothing was sent."
                        .formatted(title),
                howToGetOne(title));
    }

    private String howToGetOne(String title) {
        if (settings.actAs() instanceof ActAs.Exchange) {
            return "Sign in at the identity provider: give your client this server's URL and no key. A key cannot be exchanged.";
        }
        if (!(settings.actAs() instanceof ActAs.OwnKey)) {
            return "Reach this server over HTTP, and sign in as yourself. Neither stdio nor the service key can act as a user.";
        }
        return ("Connect with your own %s key: send it as \"Authorization: Bearer …\" or X-API-Key, or sign in again and"
                        + " type it on the consent page. Over stdio, set %sAPI_KEY to it.")
                .formatted(title, Catalogue.settingPrefix(settings.name()));
    }
}
