package dev.chartermcp.oauth.provider;

import static java.util.Objects.requireNonNull;

import dev.chartermcp.core.auth.UserCheck;
import dev.chartermcp.core.catalogue.Catalogues;
import dev.chartermcp.core.catalogue.ServedCatalogue;
import dev.chartermcp.core.request.RequestRefusedException;
import dev.chartermcp.core.request.Trace;
import dev.chartermcp.core.settings.OAuthSettings;
import dev.chartermcp.core.settings.Settings;
import dev.chartermcp.spi.Caller;
import dev.chartermcp.spi.Scope;
import dev.chartermcp.spi.contract.Catalogue;
import java.util.List;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.context.event.ApplicationReadyEvent;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Turns what the provider says of a user into a caller. */
@Component
final class ProviderUsers {
    private static final Logger log = LoggerFactory.getLogger(ProviderUsers.class);

    private final OAuthSettings oauth;
    private final UserCheck users;
    private final Catalogues catalogues;

    ProviderUsers(Settings settings, UserCheck users, Catalogues catalogues) {
        this.oauth = settings.oauth();
        this.users = users;
        this.catalogues = catalogues;
    }

    /** The caller with every scope that the user may have, or a {@link RequestRefusedException}. */
    Mono<Caller> admit(Map<String, ?> claims, ServedCatalogue catalogue, Trace trace) {
        return users.admit(identify(claims, catalogue), catalogue, trace);
    }

    /** Whether the claims give the identity that {@code user} has. */
    boolean describes(Map<String, ?> claims, Caller user) {
        try {
            return identify(claims, catalogues.named(user.catalogue()).orElseThrow())
                    .limitedTo(user.scopes())
                    .equals(user);
        } catch (RequestRefusedException nobody) {
            return false;
        }
    }

    private Caller identify(Map<String, ?> claims, ServedCatalogue catalogue) {
        OAuthSettings.Provider provider = requireNonNull(oauth.provider());
        String user = id(claims, provider.userClaim());
        // Some providers let anyone type any address into a profile.
        if (provider.userClaim().equals("email") && !"true".equals(String.valueOf(claims.get("email_verified")))) {
            throw new RequestRefusedException(
                    403, "NO_TENANT", "The identity provider has not verified this account's e-mail address.");
        }
        if (!catalogue.contract().hasOrganizations()) {
            return Caller.user(catalogue.name(), user, Scope.ALL);
        }
        boolean wholeOrganization = provider.scopeTypeClaim() != null
                && text(claims, provider.scopeTypeClaim()).equals("organization");
        return new Caller(
                catalogue.name(),
                id(claims, provider.tenantClaim()),
                user,
                wholeOrganization ? Caller.ScopeType.ORGANIZATION : Caller.ScopeType.USER,
                Scope.ALL);
    }

    @EventListener(ApplicationReadyEvent.class)
    void warnIfNobodyCanSignIn() {
        if (oauth.enabled() && oauth.provider() != null) {
            Flux.fromIterable(catalogues.all())
                    .filterWhen(catalogue -> users.couldAdmitAnyone(catalogue)
                            .map(could -> !could)
                            .onErrorReturn(true))
                    .subscribe(catalogue -> log.error(
                            "No user of the identity provider can be admitted to {}. List them in {}.",
                            catalogue.contract().title(),
                            Catalogue.settingPrefix(catalogue.name()) + "ALLOWED_USERS"));
        }
    }

    private static String id(Map<String, ?> claims, String name) {
        String id = text(claims, name);
        if (!Caller.isValidId(id)) {
            throw new RequestRefusedException(
                    403,
                    "NO_TENANT",
                    "The identity provider gave no usable \"%s\" claim for this account.".formatted(name));
        }
        return id;
    }

    /** A list of one counts as its item. With several there is no telling which was meant. */
    private static String text(Map<String, ?> claims, String name) {
        Object value = claims.get(name) instanceof List<?> list && list.size() == 1 ? list.get(0) : claims.get(name);
        return value instanceof String || value instanceof Long ? value.toString() : "";
    }
}
