- name: read a widget
  given: a widget
  operation: getWidget
  reply: &widget {id: $widgetId, name: Help desk, agentId: $agentId, publicKey: pk_1, isActive: true}
  calls:
    - {tool: get_widget, arguments: &id {widgetId: $widgetId}, result: *widget}

- name: list widgets
  given: a widget
  operation: listWidgets
  reply: [{id: $widgetId, name: Help desk}]
  calls:
    - {tool: list_widgets, result: {widgets: [{id: $widgetId}]}}

- name: create a widget
  given: an agent
  operation: createWidget
  body: &new {name: Help desk, agentId: $agentId, allowedOrigins: ["https://example.com"]}
  reply: *widget
  calls:
    - {tool: create_widget, arguments: *new, result: *id}

- name: change a widget
  given: a widget
  operation: updateWidget
  body: &change {welcomeMessage: Ask us anything.}
  reply: {id: $widgetId, name: Help desk, welcomeMessage: Ask us anything.}
  exact: [welcomeMessage]
  calls:
    - {tool: update_widget, arguments: {widgetId: $widgetId, welcomeMessage: Ask us anything.}, result: *change}

- name: replace a widget's key
  given: a widget
  operation: regenerateWidgetKey
  reply: *widget
  calls:
    - {tool: regenerate_widget_key, arguments: *id, result: {publicKey: pk_1}}

- name: count a widget's use
  given: a widget
  operation: getWidgetAnalytics
  query: {days: 7}
  reply: &counts {conversations: 0, messages: 0}
  calls:
    - {tool: get_widget_analytics, arguments: {widgetId: $widgetId, days: 7}, result: *counts}

- name: delete a widget
  given: a widget
  operation: deleteWidget
  reply: {success: true}
  exact: [success]
  calls:
    - {tool: delete_widget, arguments: *id, result: {success: true}}
