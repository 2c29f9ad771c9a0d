package dev.chartermcp.oauth.signin;

import com.nimbusds.oauth2.sdk.AuthorizationCode;
import com.nimbusds.oauth2.sdk.AuthorizationErrorResponse;
import com.nimbusds.oauth2.sdk.AuthorizationSuccessResponse;
import com.nimbusds.oauth2.sdk.ErrorObject;
import com.nimbusds.oauth2.sdk.ResponseMode;
import com.nimbusds.oauth2.sdk.id.Issuer;
import com.nimbusds.oauth2.sdk.id.State;
import java.net.URI;
import org.jspecify.annotations.Nullable;
import org.springframework.http.CacheControl;
import org.springframework.web.reactive.function.server.ServerResponse;
import reactor.core.publisher.Mono;

/** The way back to a client, at an address that is known to be its own. Every answer says who it is from. */
record Callback(URI uri, @Nullable String state, String issuer) {
    Mono<ServerResponse> withCode(String code) {
        return redirect(new AuthorizationSuccessResponse(
                        uri,
                        new AuthorizationCode(code),
                        null,
                        State.parse(state),
                        new Issuer(issuer),
                        ResponseMode.QUERY)
                .toURI());
    }

    Mono<ServerResponse> withError(ErrorObject error) {
        return redirect(
                new AuthorizationErrorResponse(uri, error, State.parse(state), new Issuer(issuer), ResponseMode.QUERY)
                        .toURI());
    }

    /** A 303, since a 307 would have the browser post the form, key and all, to the next address. */
    static Mono<ServerResponse> redirect(URI next) {
        return ServerResponse.seeOther(next)
                .cacheControl(CacheControl.noStore())
                .build();
    }
}
