package dev.chartermcp.oauth.metadata;

import static java.util.Objects.requireNonNullElse;

import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import dev.chartermcp.common.Json;
import dev.chartermcp.core.auth.Authenticator;
import dev.chartermcp.core.auth.ScopeNames;
import dev.chartermcp.core.catalogue.Catalogues;
import dev.chartermcp.core.catalogue.ServedCatalogue;
import dev.chartermcp.core.request.IncomingRequest;
import dev.chartermcp.core.settings.OAuthSettings;
import dev.chartermcp.core.settings.Settings;
import dev.chartermcp.core.web.Admissions;
import dev.chartermcp.core.web.RouteProvider;
import dev.chartermcp.oauth.JsonEndpoints;
import dev.chartermcp.oauth.Resources;
import dev.chartermcp.oauth.provider.ProviderScopes;
import dev.chartermcp.spi.Caller;
import java.text.ParseException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import tools.jackson.databind.node.ObjectNode;

/** {@code /oauth/userinfo}, which says whose a token is. */
@Configuration(proxyBeanMethods = false)
class UserInfoRoute {
    private final Catalogues catalogues;
    private final Resources resources;
    private final OAuthSettings.@Nullable Provider provider;

    UserInfoRoute(Catalogues catalogues, Resources resources, Settings settings) {
        this.provider = settings.oauth().provider();
        this.catalogues = catalogues;
        this.resources = resources;
    }

    @Bean
    RouteProvider charterUserInfoRoutes(
            Settings settings, JsonEndpoints json, Authenticator authenticator, Admissions admissions) {
        var userInfo = json.of(200, request -> {
            IncomingRequest incoming = IncomingRequest.of(request);
            ServedCatalogue catalogue = addressee(incoming);
            return authenticator
                    .authenticate(incoming, catalogue)
                    .delayUntil(caller -> admissions.admitRequest(caller, incoming, catalogue))
                    .map(UserInfoRoute::describe);
        });
        return routes -> routes.GET(
                        "/oauth/userinfo", request -> settings.oauth().enabled(), userInfo)
                .POST("/oauth/userinfo", request -> settings.oauth().enabled(), userInfo);
    }

    /** Only a guess at which catalogue should check the credential; that one decides. */
    private ServedCatalogue addressee(IncomingRequest incoming) {
        JWTClaimsSet claims = unverifiedClaims(requireNonNullElse(incoming.credential(), ""));
        Stream<ServedCatalogue> byAudience = claims.getAudience().stream()
                .flatMap(audience -> resources.catalogueAt(String.valueOf(audience), incoming.origin()).stream());
        Stream<ServedCatalogue> byScope = catalogues.all().stream()
                .filter(catalogue -> provider != null
                        && !ProviderScopes.in(claims.getClaims(), provider, catalogue.name())
                                .isEmpty());
        return Stream.concat(byAudience, byScope).findFirst().orElse(catalogues.first());
    }

    private static JWTClaimsSet unverifiedClaims(String token) {
        try {
            return SignedJWT.parse(token).getJWTClaimsSet();
        } catch (ParseException | RuntimeException notAToken) {
            return new JWTClaimsSet.Builder().build();
        }
    }

    private static ObjectNode describe(Caller caller) {
        ObjectNode user = Json.object()
                .put("sub", caller.userId())
                .put("catalogue", caller.catalogue())
                .put("scope", String.join(" ", ScopeNames.of(caller.catalogue(), caller.scopes())))
                .put("scope_type", caller.scopeType().wireName());
        return caller.organizationId() == null ? user : user.put("organization_id", caller.organizationId());
    }
}
