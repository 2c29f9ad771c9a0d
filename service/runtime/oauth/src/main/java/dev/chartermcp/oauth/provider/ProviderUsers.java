package dev.chartermcp.oauth.provider;

import static java.util.Objects.requireNonNull;

import dev.chartermcp.core.auth.UserCheck;
import dev.chartermcp.core.catalogue.Catalogues;
import dev.chartermcp.core.catalogue.ServedCatalogue;
import dev.chartermcp.core.request.RequestRefusedException;
import dev.chartermcp.core.request.Trace;
import dev.chartermcp.core.settings.OAuthSettings;
import dev.chartermcp.core.settings.Settings;
import dev.chartermcp.oauth.TokenRefusals;
import dev.chartermcp.spi.Caller;
import dev.chartermcp.spi.Scope;
import dev.chartermcp.spi.contract.Catalogue;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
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
    private final TokenRefusals refusals;

    ProviderUsers(Settings settings, UserCheck users, Catalogues catalogues, TokenRefusals refusals) {
        this.refusals = refusals;
        this.oauth = settings.oauth();
        this.users = users;
        this.catalogues = catalogues;
    }

    /**
     * The caller with every scope that the user may have, or a {@link RequestRefusedException}.
     *
     * @param rights where the user's groups and roles are
     */
    Mono<Caller> admit(Map<String, ?> identity, Map<String, ?> rights, ServedCatalogue catalogue, Trace trace) {
        Caller user = identify(identity, catalogue, trace);
        return users.admit(user.withClaims(RequiredClaims.of(catalogue).within(rights)), catalogue, trace);
    }

    /** The names of the claims from which a caller of this catalogue is made. */
    Stream<String> claimsOfIdentity(ServedCatalogue catalogue) {
        OAuthSettings.Provider provider = settings();
        return Stream.of(
                        Stream.of(provider.userClaim()),
                        Stream.of(UserClaims.EMAIL_VERIFIED)
                                .filter(name -> provider.userClaim().equals(UserClaims.EMAIL)),
                        Stream.of(provider.tenantClaim()).filter(name -> needsTenant(catalogue)),
                        Stream.ofNullable(provider.scopeTypeClaim())
                                .filter(name -> catalogue.contract().hasOrganizations()))
                .flatMap(names -> names);
    }

    boolean needsTenant(ServedCatalogue catalogue) {
        return catalogue.contract().hasOrganizations()
                || !settings().allowedTenants().isEmpty();
    }

    boolean isAllowed(String tenant) {
        List<String> allowed = settings().allowedTenants();
        return allowed.isEmpty() || allowed.contains(tenant);
    }

    Caller.ScopeType scopeTypeIn(Map<String, ?> claims, ServedCatalogue catalogue) {
        String claim = settings().scopeTypeClaim();
        return claim != null
                        && catalogue.contract().hasOrganizations()
                        && Claims.text(claims, claim).equals("organization")
                ? Caller.ScopeType.ORGANIZATION
                : Caller.ScopeType.USER;
    }

    static boolean isVerified(Map<String, ?> claims) {
        return "true".equals(String.valueOf(claims.get(UserClaims.EMAIL_VERIFIED)));
    }

    private Caller identify(Map<String, ?> claims, ServedCatalogue catalogue, Trace trace) {
        OAuthSettings.Provider provider = settings();
        String user = id(claims, provider.userClaim());
        // Some providers let anyone type any address into a profile.
        if (provider.userClaim().equals(UserClaims.EMAIL) && !isVerified(claims)) {
            throw new RequestRefusedException(
                    403, "NO_TENANT", "The identity provider has not verified this account's e-mail address.");
        }
        if (!isAllowed(Claims.text(claims, provider.tenantClaim()))) {
            refusals.log("tenant", provider.allowedTenants(), Claims.find(claims, provider.tenantClaim()), trace);
            throw new RequestRefusedException(
                    403, "ACCESS_DENIED", "This account's organisation has not been given access.");
        }
        String organization = catalogue.contract().hasOrganizations() ? id(claims, provider.tenantClaim()) : null;
        return new Caller(catalogue.name(), organization, user, scopeTypeIn(claims, catalogue), Scope.ALL);
    }

    private OAuthSettings.Provider settings() {
        return requireNonNull(oauth.provider());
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
        String id = Claims.text(claims, name);
        if (!Caller.isValidId(id)) {
            throw new RequestRefusedException(
                    403,
                    "NO_TENANT",
                    "The identity provider gave no usable \"%s\" claim for this account.".formatted(name));
        }
        return id;
    }
}
