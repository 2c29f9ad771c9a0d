package dev.chartermcp.catalogues.ignitionrag.workflows;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.chartermcp.api.ignitionrag.client.ExecutionsClient;
import dev.chartermcp.api.ignitionrag.model.Execution;
import dev.chartermcp.api.ignitionrag.tools.GetExecutionStatusInput;
import dev.chartermcp.spi.ToolContext;
import java.lang.ref.WeakReference;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import reactor.core.publisher.Mono;
import reactor.test.StepVerifier;

class GetExecutionStatusTest {
    @Test
    void aWaitHoldsNoReplyBetweenReadings() {
        List<WeakReference<Execution>> replies = new ArrayList<>();
        ExecutionsClient backend = stub(
                ExecutionsClient.class,
                method -> Mono.fromSupplier(() -> {
                    Execution run = new Execution().id("ex_1").status("running");
                    replies.add(new WeakReference<>(run));
                    return run;
                }));
        ToolContext context =
                stub(ToolContext.class, method -> method.equals("backend") ? backend : Duration.ofSeconds(48));

        StepVerifier.withVirtualTime(() -> new GetExecutionStatus(new WorkflowMapperImpl())
                        .call(new GetExecutionStatusInput().executionId("ex_1").waitSeconds(30), context))
                .thenAwait(Duration.ofSeconds(5))
                .then(() -> await().untilAsserted(() -> {
                    System.gc();
                    assertThat(replies).hasSizeGreaterThan(2).allMatch(reply -> reply.refersTo(null));
                }))
                .thenAwait(Duration.ofSeconds(25))
                .assertNext(output -> assertThat(output.getStatus()).isEqualTo("running"))
                .verifyComplete();
    }

    private static <T> T stub(Class<T> type, Function<String, Object> byMethod) {
        return type.cast(Proxy.newProxyInstance(
                type.getClassLoader(),
                new Class<?>[] {type},
                (proxy, method, arguments) -> byMethod.apply(method.getName())));
    }
}
