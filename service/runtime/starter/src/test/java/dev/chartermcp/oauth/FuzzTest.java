package dev.chartermcp.oauth;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.testing.Answer;
import dev.chartermcp.testing.OAuthClient;
import dev.chartermcp.testing.TestServer;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class FuzzTest {
    private static final List<String> NAMES = List.of(
            "client_id",
            "redirect_uri",
            "state",
            "scope",
            "resource",
            "response_type",
            "response_mode",
            "code",
            "code_challenge",
            "code_challenge_method",
            "code_verifier",
            "grant_type",
            "refresh_token",
            "token",
            "token_type_hint",
            "client_secret",
            "client_assertion",
            "client_assertion_type",
            "request",
            "request_uri",
            "prompt",
            "sign_in",
            "decision",
            "key");
    private static final List<String> VALUES = List.of(
            "",
            " ",
            "\0",
            "é🙂",
            "a:b",
            "a.b.c",
            "eyJhbGciOiJub25lIn0.e30.",
            "bnVsbA.bnVsbA.eA.eA.eA",
            "[]",
            "%",
            "../..",
            "http://[",
            "urn:x",
            "\"\r\nX: y",
            "x".repeat(600),
            "refresh_token",
            "password",
            "token",
            "approve",
            "dsk_bad",
            "-1");
    private static final List<String> JSON = List.of(
            "null",
            "7",
            "true",
            "\"\"",
            "\"x y\"",
            "[]",
            "[null]",
            "[7]",
            "[[]]",
            "{}",
            "{\"a\":1}",
            "[\"a b\"]",
            "[\"\"]");

    private final TestServer server = OAuthServer.shared();
    private final OAuthClient oauth = new OAuthClient(server::client);
    private final Random random = new Random(6);

    @Test
    void noRequestGivesA500OrAStackTrace() {
        JsonNode tokens = oauth.signIn("dsk_fuzz");
        for (int i = 0; i < 150; i++) {
            String[] changes = {pick(NAMES) + "=" + pick(VALUES), pick(NAMES) + "=" + pick(VALUES)};
            String field = pick(List.of(
                    "client_name",
                    "redirect_uris",
                    "grant_types",
                    "token_endpoint_auth_method",
                    "token_endpoint_auth_methods_supported"));
            String credential = pick(VALUES).replaceAll("[^!-~]", "");
            List<Answer> answers = List.of(
                    oauth.authorize(changes),
                    oauth.submit(oauth.authorize(), changes),
                    oauth.redeem("a.b", changes),
                    oauth.refresh(tokens, changes),
                    oauth.revoke(pick(VALUES)),
                    oauth.form(pick(List.of("/oauth/token", "/oauth/revoke", "/oauth/authorize", "/oauth/register")))
                            .with("Authorization", "Basic " + credential)
                            .post(changes[0]),
                    server.client()
                            .at("/oauth/authorize?" + pick(NAMES) + "=" + credential.replace("[", ""))
                            .get(),
                    server.client().at("/oauth/userinfo").as(credential).get(),
                    server.client()
                            .at("/oauth/register")
                            .post("{\"redirect_uris\":[\"https://a.example\"],\"%s\":%s}"
                                    .formatted(field, pick(JSON))));

            assertThat(answers)
                    .as(Arrays.toString(changes) + field + credential)
                    .allSatisfy(answer -> {
                        assertThat(answer.status()).as(answer.text()).isLessThan(500);
                        assertThat(answer.text()).doesNotContain("Exception", "java.", "com.nimbusds");
                    });
        }
    }

    private String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
