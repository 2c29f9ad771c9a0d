package dev.chartermcp.testing;

import static org.assertj.core.api.Assertions.assertThat;

import com.nimbusds.oauth2.sdk.pkce.CodeChallenge;
import com.nimbusds.oauth2.sdk.pkce.CodeChallengeMethod;
import com.nimbusds.oauth2.sdk.pkce.CodeVerifier;
import com.nimbusds.oauth2.sdk.util.URLUtils;
import dev.chartermcp.common.Json;
import java.net.URI;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Plays both an OAuth client and its user's browser. Parameters are {@code name=value}; {@code name=} leaves one out. */
public final class OAuthClient {
    public static final String REDIRECT = "https://app.example/callback";
    public static final String VERIFIER = "v".repeat(50);

    public final String id;
    private final Supplier<TestClient> server;

    /** Registers a public client. */
    public OAuthClient(Supplier<TestClient> server, String... redirectUris) {
        this.server = server;
        ObjectNode metadata = Json.object()
                .put("client_name", "Notes <b>app</b>")
                .put("token_endpoint_auth_method", "none")
                .putPOJO("redirect_uris", redirectUris.length == 0 ? List.of(REDIRECT) : List.of(redirectUris));
        Answer registered = server.get().at("/oauth/register").post(Json.MAPPER.writeValueAsString(metadata));
        assertThat(registered.status()).as(registered.text()).isEqualTo(201);
        id = registered.json().path("client_id").asString();
    }

    public Answer authorize(String... parameters) {
        String challenge = CodeChallenge.compute(CodeChallengeMethod.S256, new CodeVerifier(VERIFIER))
                .getValue();
        List<String> usual = List.of(
                "response_type=code",
                "client_id=" + id,
                "redirect_uri=" + REDIRECT,
                "state=a b&c",
                "code_challenge=" + challenge,
                "code_challenge_method=S256");
        return server.get().at("/oauth/authorize?" + encode(usual, parameters)).get();
    }

    /** Posts a consent page's form from the browser that was shown it. */
    public Answer submit(Answer page, String... fields) {
        return submit(page, page, fields);
    }

    public Answer submit(Answer page, Answer pageOfBrowser, String... fields) {
        Matcher hidden = Pattern.compile("name=\"sign_in\" value=\"([^\"]+)\"").matcher(page.text());
        assertThat(hidden.find()).as(page.text()).isTrue();
        return form("/oauth/authorize")
                .with("Cookie", cookieOf(pageOfBrowser))
                .post(encode(List.of("sign_in=" + hidden.group(1), "decision=approve"), fields));
    }

    public String code(String key, String... parameters) {
        return parameterOf(submit(authorize(parameters), "key=" + key), "code");
    }

    public Answer redeem(String code, String... parameters) {
        List<String> usual = List.of(
                "grant_type=authorization_code",
                "client_id=" + id,
                "code=" + code,
                "redirect_uri=" + REDIRECT,
                "code_verifier=" + VERIFIER);
        return form("/oauth/token").post(encode(usual, parameters));
    }

    /** The token reply of a whole sign-in with a key. */
    public JsonNode signIn(String key, String... parameters) {
        Answer tokens = redeem(code(key, parameters));
        assertThat(tokens.status()).as(tokens.text()).isEqualTo(200);
        return tokens.json();
    }

    public Answer refresh(JsonNode tokens, String... parameters) {
        List<String> usual = List.of(
                "grant_type=refresh_token",
                "client_id=" + id,
                "refresh_token=" + tokens.path("refresh_token").asString());
        return form("/oauth/token").post(encode(usual, parameters));
    }

    public Answer revoke(String token) {
        return form("/oauth/revoke").post(encode(List.of("client_id=" + id, "token=" + token)));
    }

    /** An MCP client that holds the reply's access token. */
    public TestClient using(JsonNode tokens) {
        return server.get().as(tokens.path("access_token").asString());
    }

    public TestClient form(String path) {
        return server.get().at(path).with("Content-Type", "application/x-www-form-urlencoded");
    }

    public static String cookieOf(Answer page) {
        return page.header("Set-Cookie").split(";", 2)[0];
    }

    /** From the query of a redirect; null if it has none of that name. */
    public static String parameterOf(Answer redirect, String name) {
        assertThat(redirect.status()).as(redirect.text()).isEqualTo(303);
        List<String> values = URLUtils.parseParameters(
                        URI.create(redirect.header("Location")).getRawQuery())
                .get(name);
        return values == null ? null : values.get(0);
    }

    private static String encode(List<String> usual, String... changes) {
        Map<String, List<String>> parameters = new LinkedHashMap<>();
        Stream.concat(usual.stream(), Stream.of(changes))
                .map(pair -> pair.split("=", 2))
                .forEach(pair -> parameters.put(pair[0], List.of(pair[1])));
        parameters.values().removeIf(List.of("")::equals);
        return URLUtils.serializeParameters(parameters);
    }
}
