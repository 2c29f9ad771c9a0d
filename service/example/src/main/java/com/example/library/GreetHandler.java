package com.example.library;

import com.example.library.api.library.client.LendingClient;
import com.example.library.api.library.model.Member;
import com.example.library.api.library.tools.GreetInput;
import com.example.library.api.library.tools.GreetOutput;
import com.example.library.api.library.tools.GreetTool;
import dev.chartermcp.spi.ToolContext;
import dev.chartermcp.spi.ToolException;
import reactor.core.publisher.Mono;

/** Implements contracts/library/tools/greet.json. That makes it a bean, with no annotation. It must not block. */
public class GreetHandler implements GreetTool {
    private final Greeter greeter;

    public GreetHandler(Greeter greeter) {
        this.greeter = greeter;
    }

    @Override
    public Mono<GreetOutput> call(GreetInput input, ToolContext context) {
        // The client makes its requests as the caller, and an error from the backend becomes the tool's.
        return context.backend(LendingClient.class)
                .getMember(input.getMemberId())
                .map(this::greet);
    }

    private GreetOutput greet(Member member) {
        if (member.getSuspended()) {
            throw new ToolException(
                    "MEMBER_SUSPENDED", "This membership is suspended.", "Ask the member to visit the front desk.");
        }
        return new GreetOutput().greeting(greeter.greet(member.getName()));
    }
}
