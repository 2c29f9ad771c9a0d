package dev.chartermcp.oauth.provider;

import dev.chartermcp.core.catalogue.ServedCatalogue;
import dev.chartermcp.core.settings.OAuthSettings;
import dev.chartermcp.oauth.ProviderAccount;
import dev.chartermcp.spi.Caller;
import java.time.Clock;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * What becomes of a signed-in user when the provider describes them again. A claim of identity that is left out changes
 * nothing, and one that gives rights is lost.
 */
@Component
final class AccountChanges {
    private final IdentityProvider provider;
    private final ProviderUsers users;
    private final Clock clock;

    AccountChanges(IdentityProvider provider, ProviderUsers users, Clock clock) {
        this.provider = provider;
        this.users = users;
        this.clock = clock;
    }

    ProviderAccount firstRecordOf(UserClaims said) {
        return new ProviderAccount(
                UserClaimsReader.subjectOf(said.identity()),
                Claims.has(said.userInfo(), provider.settings().tenantClaim()),
                clock.millis());
    }

    /** Absent if the user's grant must end. */
    Broker.@Nullable Confirmed apply(UserClaims said, Caller user, ProviderAccount account, ServedCatalogue catalogue) {
        OAuthSettings.Provider settings = provider.settings();
        Map<String, ?> identity = said.identity();
        Caller.ScopeType scopeType = said.isEmpty() ? user.scopeType() : users.scopeTypeIn(identity, catalogue);
        boolean namesScopeType = settings.scopeTypeClaim() != null && Claims.has(identity, settings.scopeTypeClaim());
        if (namesAnotherUser(identity, user)
                || (users.needsTenant(catalogue) && hasLeftTenant(said, user, account))
                || (namesScopeType && scopeType != user.scopeType())) {
            return null;
        }
        return new Broker.Confirmed(
                new Caller(user.catalogue(), user.organizationId(), user.userId(), scopeType, user.scopes())
                        .withClaims(RequiredClaims.of(catalogue).within(said.all())),
                Claims.has(identity, settings.tenantClaim())
                        ? new ProviderAccount(account.subject(), account.tenantInUserInfo(), clock.millis())
                        : account);
    }

    private boolean namesAnotherUser(Map<String, ?> identity, Caller user) {
        String claim = provider.settings().userClaim();
        boolean unverified = claim.equals(UserClaims.EMAIL)
                && Claims.has(identity, UserClaims.EMAIL_VERIFIED)
                && !ProviderUsers.isVerified(identity);
        return unverified
                || (Claims.has(identity, claim) && !Claims.text(identity, claim).equals(user.userId()));
    }

    private boolean hasLeftTenant(UserClaims said, Caller user, ProviderAccount account) {
        OAuthSettings.Provider settings = provider.settings();
        String signedInTo = user.organizationId();
        if (Claims.has(said.identity(), settings.tenantClaim())) {
            String tenant = Claims.text(said.identity(), settings.tenantClaim());
            return !users.isAllowed(tenant) || (signedInTo != null && !signedInTo.equals(tenant));
        }
        // Many providers show a removal only by leaving the claim out, so silence is not believed for ever.
        boolean longSilent = clock.millis() - account.tenantNamedAt()
                >= settings.sessionLength().toMillis();
        return (signedInTo != null && !users.isAllowed(signedInTo))
                || (account.tenantInUserInfo() && !said.userInfo().isEmpty())
                || (longSilent && !said.idToken().isEmpty());
    }
}
