package com.example.library;

import static org.assertj.core.api.Assertions.assertThat;

import com.example.library.api.library.model.Member;
import com.example.library.api.library.tools.GreetInput;
import com.example.library.api.library.tools.GreetOutput;
import dev.chartermcp.test.CharterTest;
import dev.chartermcp.test.ScriptedBackend;
import dev.chartermcp.test.ToolTester;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;

@CharterTest(properties = "greeting.salutation=Good day")
class ToolsTest {
    @Autowired
    ToolTester tools;

    @Autowired
    ScriptedBackend backend;

    @Test
    void greetsAMemberAsTheCaller() {
        backend.on("getMember").reply(new Member().name("Ann").suspended(false));

        var outcome = tools.as("librarian").call("greet", new GreetInput().memberId("m7"));

        assertThat(outcome.result(GreetOutput.class).getGreeting()).isEqualTo("Good day, Ann!");
        var request = backend.request("getMember");
        assertThat(request.path()).isEqualTo("/members/m7");
        assertThat(request.headers().getFirst("X-MCP-User-Id")).isEqualTo("librarian");
    }

    @Test
    void refusesASuspendedMember() {
        backend.on("getMember").reply(new Member().name("Bo").suspended(true));

        var error = tools.call("greet", new GreetInput().memberId("m8")).error();

        assertThat(error.code()).isEqualTo("MEMBER_SUSPENDED");
        assertThat(error.hint()).contains("front desk");
    }

    @Test
    void passesOnTheBackendsError() {
        backend.on("getMember").reply(404, """
                {"error": "There is no such member."}
                """);

        var error = tools.call("greet", new GreetInput().memberId("m9")).error();

        assertThat(error.code()).isEqualTo("NOT_FOUND");
        assertThat(error.message()).isEqualTo("There is no such member.");
    }

    @Test
    void aBoundToolCallsItsOperation() {
        backend.on("searchBooks").reply("""
                [{"id":"example","title":"example"}]
                """);

        var outcome = tools.call("search_books", """
                {"title":"Dune"}
                """);

        outcome.matches("""
                {"items":[{"id":"example","title":"example"}]}
                """);
        var request = backend.request("searchBooks");
        assertThat(request.method()).isEqualTo("GET");
        assertThat(request.path()).isEqualTo("/books");
    }
}
