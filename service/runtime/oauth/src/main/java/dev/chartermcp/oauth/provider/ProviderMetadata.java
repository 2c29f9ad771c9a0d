package dev.chartermcp.oauth.provider;

import com.nimbusds.jose.util.ResourceRetriever;
import com.nimbusds.oauth2.sdk.GeneralException;
import com.nimbusds.oauth2.sdk.id.Issuer;
import com.nimbusds.oauth2.sdk.util.JSONObjectUtils;
import com.nimbusds.openid.connect.sdk.op.OIDCProviderMetadata;
import dev.chartermcp.core.settings.OAuthSettings;
import dev.chartermcp.oauth.TokenCheck;
import java.io.IOException;
import java.util.List;
import net.minidev.json.JSONObject;
import org.apache.commons.lang3.Strings;
import org.jspecify.annotations.Nullable;
import org.springframework.security.oauth2.jwt.Jwt;
import org.springframework.security.oauth2.jwt.JwtClaimNames;

/**
 * The provider's discovery document, once it is known to be that of {@code OAUTH_ISSUER}.
 *
 * @param issuers what a token's {@code iss} may be
 * @param template the issuer with {@code {tenantid}} in it, if each tenant has its own
 */
record ProviderMetadata(
        OIDCProviderMetadata document,
        List<String> issuers,
        @Nullable String template) {
    private static final String TENANT = "{tenantid}";
    private static final String GOOGLE = "accounts.google.com";

    /** It blocks. */
    static ProviderMetadata fetch(OAuthSettings.Provider settings, ResourceRetriever http)
            throws IOException, GeneralException {
        String configured = settings.issuer();
        JSONObject json =
                JSONObjectUtils.parse(http.retrieveResource(OIDCProviderMetadata.resolveURL(new Issuer(configured)))
                        .getContent());
        String named = String.valueOf(json.get("issuer"));
        if (settings.sharedByTenants() && named.equals(configured.replaceFirst("[^/]+/v2\\.0/?$", TENANT + "/v2.0"))) {
            // Nimbus takes only a URL.
            json.put("issuer", configured);
            List<String> issuers = settings.allowedTenants().stream()
                    .map(tenant -> named.replace(TENANT, tenant))
                    .toList();
            return new ProviderMetadata(OIDCProviderMetadata.parse(json), issuers, named);
        }
        // With or without a final slash, the document is the same one, and it says which spelling tokens have.
        if (!Strings.CS.removeEnd(named, "/").equals(Strings.CS.removeEnd(configured, "/"))) {
            throw new IOException(
                    "OAUTH_ISSUER is %s, but its metadata names the issuer %s".formatted(configured, named));
        }
        return new ProviderMetadata(
                OIDCProviderMetadata.parse(json),
                named.equals("https://" + GOOGLE) ? List.of(named, GOOGLE) : List.of(named),
                null);
    }

    /** Where tenants share the keys, a token's issuer must be that of the tenant which it names. */
    TokenCheck tenantCheck() {
        return new TokenCheck(
                "tenant",
                jwt -> template == null || isIssuerOf(jwt, template),
                "the one in the token's issuer",
                jwt -> jwt.getClaims().get("tid"));
    }

    /** Whether {@code issuer}, in which the token's tenant may stand for {@code {tenantid}}, is the token's. */
    static boolean isIssuerOf(Jwt jwt, String issuer) {
        return issuer.replace(TENANT, Claims.text(jwt.getClaims(), "tid"))
                .equals(Claims.text(jwt.getClaims(), JwtClaimNames.ISS));
    }

    boolean isEntra() {
        return document.getCustomParameter("cloud_instance_name") != null
                || document.getIssuer().getValue().matches(".*/v2\\.0/?");
    }
}
