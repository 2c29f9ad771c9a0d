package dev.chartermcp.test;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.Mockito.when;

import dev.chartermcp.fixture.api.notes.tools.TakeRemindersOutput;
import dev.chartermcp.fixture.api.notes.tools.TakeRemindersTool;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.test.context.bean.override.mockito.MockitoBean;
import reactor.core.publisher.Mono;

@CharterTest(properties = {"charter.rate-limit.tool=1", "spring.webflux.base-path=/app/"})
class OwnPropertiesTest {
    @MockitoBean
    TakeRemindersTool handler;

    @Test
    void aTestMaySetALimitAndABasePathAndReplaceABean(@Autowired ToolTester tools) {
        when(handler.call(any(), any())).thenReturn(Mono.just(new TakeRemindersOutput().reminders(List.of("Tea"))));
        ToolTester notes = tools.catalogue("notes");

        notes.call("take_reminders").matches("{\"reminders\": [\"Tea\"]}");

        assertThat(notes.call("take_reminders").error().code()).isEqualTo("RATE_LIMITED");
    }
}
