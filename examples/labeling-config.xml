<View className="tracemend" tracemend="%7B%22description%22%3A%22Find%20the%20first%20step%20at%20which%20the%20agent%20goes%20wrong%2C%20and%20write%20what%20it%20should%20have%20done.%20If%20the%20run%20is%20right%20as%20it%20stands%2C%20submit%20it%20unchanged.%22%2C%22stepsKey%22%3A%22steps%22%2C%22stepTextKey%22%3A%22action%22%2C%22editableFields%22%3A%5B%22thought%22%2C%22action%22%5D%2C%22showDiff%22%3Atrue%2C%22showEditDistance%22%3Atrue%2C%22allowReset%22%3Atrue%2C%22requireReasonOnEdit%22%3Afalse%2C%22editFinalAnswer%22%3Atrue%2C%22finalAnswerKey%22%3A%22final_answer%22%7D">
  <Style>

.tracemend { --line: var(--color-neutral-border, #d9d9d9); --soft: var(--color-neutral-surface, #f6f6f6); --dim: var(--color-neutral-content-subtler, #666); --mono: ui-monospace, Menlo, Consolas, monospace; }
.tm-hidden, .tm-other:not(:has([data-testid="textarea-region"])), .tm-other form, .tm-stock sup, .tm-stock [data-testid="textarea-counts"], .tm-stock [data-testid="textarea-instruction"] { display: none; }
.tm-stock :is(h1, h2, h3, h4, h5, h6, p) { margin: 0 !important; font-size: 14px; font-weight: 400; line-height: 1.5; letter-spacing: 0; white-space: pre-wrap; overflow-wrap: anywhere; unicode-bidi: plaintext; }
.tm-stock .ant-form-item, .tm-stock [data-testid="textarea-regions"], .tm-stock .lsf-choices { margin: 0 !important; }
.tm-stock .lsf-richtext__line { padding: 0; }
.lsf-main-content:has(.tracemend-editor) { padding-bottom: var(--bottombar-height); }

:is(.tm-stock, .tm-compare) :is(.ant-collapse, .ant-collapse-item, .ant-collapse-header, .ant-collapse-content) { background: none !important; color: var(--color-neutral-content, inherit) !important; border-color: var(--color-neutral-border, #d9d9d9) !important; }
.tm-about { color: var(--dim); margin-bottom: 12px; }
.tm-notice, .tm-other { padding: 12px 16px; margin: 12px 0; border: 2px solid #d97706; border-radius: 8px; }
.tm-other::before { content: "This annotation also holds these changes, which have no box here. They are kept unless you delete them."; }
.tm-replay:not(:has([data-testid="textarea-region"])), .tm-replay :is(form, button), .tm-stock:has(.tm-note-only :checked) .tm-other { display: none; }
.tm-replay { padding: 12px 16px; margin: 12px 0; border: 2px solid #4c5fd5; border-radius: 8px; }
.tm-replay::before { content: "About the changes below. Once you change a text, a verdict here no longer holds."; color: var(--dim); font-size: 13px; }
.tm-task { padding: 12px 16px; margin-bottom: 8px; border-left: 4px solid #4c5fd5; border-radius: 4px; background: var(--soft); font-size: 16px; white-space: pre-wrap; max-height: 60vh; overflow: auto; }
.tm-task::before, .tm-row :first-child:is(h1, h2, h3, h4, h5, h6) { display: block; grid-column: 1 / -1; color: var(--dim); font-size: 12px; font-weight: 600; text-transform: uppercase; }
.tm-task::before { content: "Task"; }
.tm-findings:has(.tm-row) { margin: 8px 0; padding: 0 16px 12px; border: 1px solid var(--line); border-radius: 8px; }
.tm-findings .tm-row { grid-template-columns: 11em minmax(0, 1fr); }
.tm-stock .tm-findings .tm-row :is(h1, h2, h3, h4, h5, h6) { grid-column: auto; max-height: 10em; padding: 0; background: none; font-family: inherit !important; }
.tm-card { display: flow-root; position: relative; padding: 10px 16px 14px; border: 1px solid var(--line); border-radius: 8px; }
.tm-title { padding-top: 6px; float: left; }
.tm-card .tm-title * { font-size: 16px; font-weight: 600; }
.tm-card div:has(.tm-delete):not(:has(div .tm-delete)) { display: flex; justify-content: flex-end; gap: 16px; }
.tm-row { clear: both; display: grid; grid-template-columns: minmax(0, 1fr); gap: 2px 12px; padding-top: 8px; align-items: start; }
.tm-edit, .tm-seen { grid-template-columns: repeat(2, minmax(0, 1fr)); }
.tm-row :nth-child(2):is(h1, h2, h3, h4, h5, h6) { padding: 6px 10px; border-radius: 6px; background: var(--soft); max-height: 24em; overflow: auto; }
.tm-seen :nth-child(2):is(h1, h2, h3, h4, h5, h6) { grid-row: span 2; max-height: 12em; }
.tm-row :nth-child(2):is(h1, h2, h3, h4, h5, h6), .tm-stock textarea, .tm-stock [data-testid="textarea-region"] p { font-family: var(--mono) !important; font-size: 13px !important; line-height: 1.5 !important; tab-size: 4; }
.tm-stock [data-testid="textarea-control"] { margin: 0 !important; }
.tm-stock textarea.ant-input { field-sizing: content; min-height: 32px; max-height: 24em; padding: 5px 10px; unicode-bidi: plaintext; }
.tm-stock textarea::placeholder { font-family: var(--font-sans, sans-serif) !important; color: var(--dim) !important; opacity: 0.7; }
.tm-stock [data-testid="textarea-submit-section"] { display: none; position: absolute; right: 18px; bottom: -16px; z-index: 1; width: auto; }
.tm-stock form:focus-within [data-testid="textarea-submit-section"] { display: flex; }
.tm-insert { margin: 4px 16px; }
.tm-insert textarea:placeholder-shown:not(:focus) { border-color: transparent; background: none; box-shadow: none; resize: none; }
.tm-insert:not(:has([data-testid="textarea-region"], textarea:not(:placeholder-shown))) .tm-reason, :is(.tm-delete, .tm-cut):not(:has(:checked)) .tm-reason { display: none; }
.tm-remove { grid-column: 2; justify-self: end; }
.tm-edit:has(:nth-child(2):is(h1, h2, h3, h4, h5, h6):empty) .tm-remove { display: none; }
.tm-edit :nth-child(2):is(h1, h2, h3, h4, h5, h6):empty { visibility: hidden; }
.tm-edit:has(.tm-remove :checked) :is(:nth-child(2):is(h1, h2, h3, h4, h5, h6), textarea, [data-testid="textarea-region"]) { opacity: 0.5; text-decoration: line-through; }
.tm-reason { margin: 4px 0 0 auto; width: calc(50% - 6px); min-width: 16em; }
.tm-reason input { height: 28px; min-height: 0; font-size: 13px; }
.tm-card:has(.tm-delete :checked) .tm-row { opacity: 0.5; text-decoration: line-through; }
.tm-card:has(.tm-cut :checked) { border-bottom: 4px solid #d97706; }
div:has(.tm-cut :checked) ~ div .tm-card:has(.tm-delete) { opacity: 0.45; }
.tm-card:has(.tm-cut :checked)::after { content: "To write on, insert steps just below, and write a new final answer."; display: block; grid-column: 1 / -1; margin-top: 8px; color: #d97706; font-size: 13px; }
.tm-rule { margin: 12px 0 4px; color: var(--dim); }
.tm-keep { clear: both; display: flex; flex-wrap: wrap; align-items: center; justify-content: flex-end; gap: 4px 16px; margin-top: 8px; }
.tm-keep::before { content: "If you changed something before this turn:"; color: var(--dim); font-size: 13px; }
.tm-stock:not(:has(.tm-seen)) :is(.tm-keep, .tm-rule), .tm-card:not(:has(.tm-row)) .tm-keep, .tm-card:has(.tm-delete :checked) .tm-keep { display: none; }
.tm-card:has(.tm-edit:focus-within):has(.tm-seen :is(:checked, [data-testid="textarea-region"], textarea:not(:placeholder-shown))) .tm-seen::after { content: "If you change the action again, check that what you said of this result still fits it."; display: block; grid-column: 1 / -1; margin-top: 8px; color: #d97706; font-size: 13px; }
.tm-restored { display: none; margin: 12px 16px; }
.tm-stock:has(.tm-saved [data-testid="textarea-region"]) .tm-restored { display: block; }
.tm-stock:has(.tm-saved [data-testid="textarea-region"]) .tm-edit:has(form textarea:not(:placeholder-shown))::after { content: "This box has no saved text, so Label Studio has filled it in. Clear it to leave it empty. To keep this text, click it and press Add, and after that tick the box at the end of the page (anew, if it is ticked). Update waits for you."; grid-column: 1 / -1; padding: 6px 10px; border: 2px solid #d97706; border-radius: 6px; }
body:has(.tm-stock .tm-saved [data-testid="textarea-region"]):has(.tm-stock .tm-edit form textarea:not(:placeholder-shown)) .lsf-controls button[name="submit"] { pointer-events: none; opacity: 0.4; }

.tm-paged { display: grid; grid-template-columns: repeat(2, minmax(0, 1fr)); gap: 16px; align-items: start; }
.tm-transcript :is(h1, h2, h3, h4, h5, h6) { max-height: 22em; overflow: auto; padding: 8px 12px; margin-bottom: 8px !important; border-radius: 8px; background: var(--soft); font-family: var(--mono) !important; font-size: 13px !important; content-visibility: auto; contain-intrinsic-size: auto 10em; }
.tm-transcript :is(h1, h2, h3, h4, h5, h6)::first-line { font-family: var(--font-sans, sans-serif); font-size: 15px; font-weight: 600; }
.tm-transcript, .tm-desk { max-height: calc(100vh - 180px); overflow: auto; }
.tm-step, .tm-lists, .tm-answer { padding: 8px 16px 18px; margin-bottom: 8px; border: 1px solid var(--line); border-radius: 8px; }
.tm-step div:has(.lsf-pagination):not(:has(div .lsf-pagination)) { display: flex; flex-direction: column; }
.tm-step .lsf-pagination { order: -1; justify-content: flex-end; padding: 0; }
.tm-step .lsf-pagination::before { content: "Edit step"; align-self: center; margin-right: auto; font-size: 16px; font-weight: 600; }
:is(.tm-step, .tm-answer) :is(h1, h2, h3, h4, h5, h6):empty, :is(.tm-step, .tm-answer) :is(h1, h2, h3, h4, h5, h6):empty + div:not(:has([data-testid="textarea-region"])) { display: none; }
:is(.tm-step, .tm-answer) :is(h1, h2, h3, h4, h5, h6), .tm-list :is(h1, h2, h3, h4, h5, h6) { padding-top: 8px; color: var(--dim); font-size: 12px; font-weight: 600; }
:is(.tm-step, .tm-answer) :is(h1, h2, h3, h4, h5, h6) { text-transform: uppercase; }
.tm-step [data-testid="textarea-control"]:has([name^="insert_"]) { padding-top: 12px; }
.tm-list input { height: 28px; min-height: 0; font-size: 13px; }
.tm-lists { display: grid; grid-template-columns: repeat(3, minmax(0, 1fr)); gap: 0 12px; align-items: end; }
.tm-lists::before { content: "These take step numbers, such as: 3, 7-9"; grid-column: 1 / -1; color: var(--dim); font-size: 13px; }
.tm-answer:has(:checked) :is(textarea, [data-testid="textarea-region"]) { opacity: 0.5; text-decoration: line-through; }
.tm-stock:has(.tm-paged) .tm-rule.tm-rule { display: block; margin-bottom: 12px; }

  </Style>
  <View className="tm-stock">
    <Repeater on="$page.corrupt">
      <View className="tm-notice">
        <Header value="Put one error into this trace. Change a single step, or the final answer, so that it is wrong in a way that a model could be. Your version becomes the rejected side of a pair." size="5"/>
      </View>
    </Repeater>
    <View className="tm-about">
      <Header value="Find the first step at which the agent goes wrong, and write what it should have done. If the run is right as it stands, submit it unchanged." size="5"/>
    </View>
    <View className="tm-task">
      <Text name="task" value="$task" selectionEnabled="false"/>
    </View>
    <Repeater on="$page.has_context">
      <Collapse>
        <Panel value="System prompt, earlier messages and tools">
          <Repeater on="$page.context" indexFlag="{{row}}">
            <View className="tm-row">
              <Header value="$page.context[{{row}}].label" size="5"/>
              <Header value="$page.context[{{row}}].text" size="5"/>
            </View>
          </Repeater>
        </Panel>
      </Collapse>
    </Repeater>
    <View className="tm-findings">
      <Repeater on="$page.findings" indexFlag="{{row}}">
        <View className="tm-row">
          <Header value="$page.findings[{{row}}].label" size="5"/>
          <Header value="$page.findings[{{row}}].text" size="5"/>
        </View>
      </Repeater>
    </View>
    <View className="tm-replay">
      <TextArea name="replay_summary" toName="task" rows="2" maxSubmissions="1" editable="false"/>
    </View>
    <View className="tm-rule">
      <Header value="If you change an action or a result, or insert or delete a step, the later turns were written for another history. They are not learned unless you rewrite or keep them. To make a message a call, type {&#34;name&#34;: ..., &#34;arguments&#34;: {...}} over it; to make a call a message, type the words." size="5"/>
    </View>
    <Repeater on="$page.cards[0].title[0]">
      <Repeater on="$page.cards" indexFlag="{{idx}}">
        <View className="tm-insert">
          <TextArea name="insert_{{idx}}" toName="step_{{idx}}" rows="2" maxSubmissions="99" editable="true" placeholder="+ Insert a step here: its action, or the whole step as JSON"/>
          <Repeater on="$page.reasons">
            <View className="tm-reason">
              <TextArea name="reason_insert_{{idx}}" toName="step_{{idx}}" rows="1" maxSubmissions="99" editable="true" placeholder="Reason, if you changed it"/>
            </View>
          </Repeater>
        </View>
        <View className="tm-card">
          <View className="tm-title">
            <Header value="$page.cards[{{idx}}].title" size="5"/>
          </View>
          <View className="tm-hidden">
            <List name="step_{{idx}}" value="$page.cards[{{idx}}].never"/>
          </View>
          <Repeater on="$page.cards[{{idx}}].step">
            <View className="tm-delete">
              <Choices name="delete_{{idx}}" toName="step_{{idx}}" choice="multiple">
                <Choice value="Delete this step" alias="yes" hotkey="ctrl+alt+shift+f19"/>
              </Choices>
              <Repeater on="$page.reasons">
                <View className="tm-reason">
                  <TextArea name="reason_delete_{{idx}}" toName="step_{{idx}}" rows="1" maxSubmissions="1" editable="true" placeholder="Reason, if you changed it"/>
                </View>
              </Repeater>
            </View>
            <View className="tm-cut">
              <Choices name="cut_{{idx}}" toName="step_{{idx}}" choice="multiple">
                <Choice value="End the recorded run here" alias="yes" hotkey="ctrl+alt+shift+f19"/>
              </Choices>
              <Repeater on="$page.reasons">
                <View className="tm-reason">
                  <TextArea name="reason_cut_{{idx}}" toName="step_{{idx}}" rows="1" maxSubmissions="1" editable="true" placeholder="Reason, if you changed it"/>
                </View>
              </Repeater>
            </View>
          </Repeater>
          <Repeater on="$page.cards[{{idx}}].before" indexFlag="{{row}}">
            <View className="tm-row">
              <Header value="$page.cards[{{idx}}].before[{{row}}].label" size="5"/>
              <Header value="$page.cards[{{idx}}].before[{{row}}].text" size="5"/>
            </View>
          </Repeater>
          <Repeater on="$page.cards[{{idx}}].box_thought">
            <View className="tm-row tm-edit">
              <Header value="$page.cards[{{idx}}].box_thought[0].label" size="5"/>
              <Header value="$page.cards[{{idx}}].box_thought[0].text" size="5"/>
              <TextArea name="thought_{{idx}}" toName="step_{{idx}}" rows="2" maxSubmissions="1" editable="true" value="$page.cards[{{idx}}].box_thought[0].text" placeholder="An empty box changes nothing"/>
              <View className="tm-remove">
                <Choices name="text_removed_thought_{{idx}}" toName="step_{{idx}}" choice="multiple">
                  <Choice value="Remove this text" alias="yes" hotkey="ctrl+alt+shift+f19"/>
                </Choices>
              </View>
            </View>
            <Repeater on="$page.reasons">
              <View className="tm-reason">
                <TextArea name="reason_thought_{{idx}}" toName="step_{{idx}}" rows="1" maxSubmissions="1" editable="true" placeholder="Reason, if you changed it"/>
              </View>
            </Repeater>
          </Repeater>
          <Repeater on="$page.cards[{{idx}}].box_action">
            <View className="tm-row tm-edit">
              <Header value="$page.cards[{{idx}}].box_action[0].label" size="5"/>
              <Header value="$page.cards[{{idx}}].box_action[0].text" size="5"/>
              <TextArea name="action_{{idx}}" toName="step_{{idx}}" rows="2" maxSubmissions="1" editable="true" value="$page.cards[{{idx}}].box_action[0].text" placeholder="An empty box changes nothing"/>
            </View>
            <Repeater on="$page.reasons">
              <View className="tm-reason">
                <TextArea name="reason_action_{{idx}}" toName="step_{{idx}}" rows="1" maxSubmissions="1" editable="true" placeholder="Reason, if you changed it"/>
              </View>
            </Repeater>
          </Repeater>
          <Repeater on="$page.cards[{{idx}}].more_boxes">
            <Repeater on="$page.cards[{{idx}}].boxes_thought" indexFlag="{idx}">
              <Repeater on="$page.cards[{{idx}}].boxes_thought[{idx}]">
                <View className="tm-row tm-edit">
                  <Header value="$page.cards[{{idx}}].boxes_thought[{idx}][0].label" size="5"/>
                  <Header value="$page.cards[{{idx}}].boxes_thought[{idx}][0].text" size="5"/>
                  <TextArea name="thought{idx}_{{idx}}" toName="step_{{idx}}" rows="2" maxSubmissions="1" editable="true" value="$page.cards[{{idx}}].boxes_thought[{idx}][0].text" placeholder="An empty box changes nothing"/>
                  <View className="tm-remove">
                    <Choices name="text_removed_thought{idx}_{{idx}}" toName="step_{{idx}}" choice="multiple">
                      <Choice value="Remove this text" alias="yes" hotkey="ctrl+alt+shift+f19"/>
                    </Choices>
                  </View>
                </View>
                <Repeater on="$page.reasons">
                  <View className="tm-reason">
                    <TextArea name="reason_thought{idx}_{{idx}}" toName="step_{{idx}}" rows="1" maxSubmissions="1" editable="true" placeholder="Reason, if you changed it"/>
                  </View>
                </Repeater>
              </Repeater>
            </Repeater>
            <Repeater on="$page.cards[{{idx}}].boxes_action" indexFlag="{idx}">
              <Repeater on="$page.cards[{{idx}}].boxes_action[{idx}]">
                <View className="tm-row tm-edit">
                  <Header value="$page.cards[{{idx}}].boxes_action[{idx}][0].label" size="5"/>
                  <Header value="$page.cards[{{idx}}].boxes_action[{idx}][0].text" size="5"/>
                  <TextArea name="action{idx}_{{idx}}" toName="step_{{idx}}" rows="2" maxSubmissions="1" editable="true" value="$page.cards[{{idx}}].boxes_action[{idx}][0].text" placeholder="An empty box changes nothing"/>
                </View>
                <Repeater on="$page.reasons">
                  <View className="tm-reason">
                    <TextArea name="reason_action{idx}_{{idx}}" toName="step_{{idx}}" rows="1" maxSubmissions="1" editable="true" placeholder="Reason, if you changed it"/>
                  </View>
                </Repeater>
              </Repeater>
            </Repeater>
            <Repeater on="$page.cards[{{idx}}].boxes_field_no" indexFlag="{idx}">
              <Repeater on="$page.cards[{{idx}}].boxes_field_no[{idx}]">
                <View className="tm-row tm-edit">
                  <Header value="$page.cards[{{idx}}].boxes_field_no[{idx}][0].label" size="5"/>
                  <Header value="$page.cards[{{idx}}].boxes_field_no[{idx}][0].text" size="5"/>
                  <TextArea name="field_no{idx}_{{idx}}" toName="step_{{idx}}" rows="2" maxSubmissions="1" editable="true" value="$page.cards[{{idx}}].boxes_field_no[{idx}][0].text" placeholder="An empty box changes nothing"/>
                  <View className="tm-remove">
                    <Choices name="text_removed_field_no{idx}_{{idx}}" toName="step_{{idx}}" choice="multiple">
                      <Choice value="Remove this text" alias="yes" hotkey="ctrl+alt+shift+f19"/>
                    </Choices>
                  </View>
                </View>
                <Repeater on="$page.reasons">
                  <View className="tm-reason">
                    <TextArea name="reason_field_no{idx}_{{idx}}" toName="step_{{idx}}" rows="1" maxSubmissions="1" editable="true" placeholder="Reason, if you changed it"/>
                  </View>
                </Repeater>
              </Repeater>
            </Repeater>
          </Repeater>
          <Repeater on="$page.cards[{{idx}}].after" indexFlag="{{row}}">
            <View className="tm-row">
              <Header value="$page.cards[{{idx}}].after[{{row}}].label" size="5"/>
              <Header value="$page.cards[{{idx}}].after[{{row}}].text" size="5"/>
            </View>
          </Repeater>
          <Repeater on="$page.cards[{{idx}}].seen_observation">
            <View className="tm-row tm-seen">
              <Header value="$page.cards[{{idx}}].seen_observation[0].label" size="5"/>
              <Header value="$page.cards[{{idx}}].seen_observation[0].text" size="5"/>
              <TextArea name="observation_{{idx}}" toName="step_{{idx}}" rows="2" maxSubmissions="1" editable="true" placeholder="If you changed the action: what would come back now?"/>
              <Choices name="still_true_{{idx}}" toName="step_{{idx}}" choice="multiple">
                <Choice value="Still true after my change" alias="yes" hotkey="ctrl+alt+shift+f19"/>
              </Choices>
            </View>
            <Repeater on="$page.reasons">
              <View className="tm-reason">
                <TextArea name="reason_observation_{{idx}}" toName="step_{{idx}}" rows="1" maxSubmissions="1" editable="true" placeholder="Reason, if you changed it"/>
              </View>
            </Repeater>
          </Repeater>
          <Repeater on="$page.cards[{{idx}}].more_seen">
            <Repeater on="$page.cards[{{idx}}].seenes_observation" indexFlag="{idx}">
              <Repeater on="$page.cards[{{idx}}].seenes_observation[{idx}]">
                <View className="tm-row tm-seen">
                  <Header value="$page.cards[{{idx}}].seenes_observation[{idx}][0].label" size="5"/>
                  <Header value="$page.cards[{{idx}}].seenes_observation[{idx}][0].text" size="5"/>
                  <TextArea name="observation{idx}_{{idx}}" toName="step_{{idx}}" rows="2" maxSubmissions="1" editable="true" placeholder="If you changed the action: what would come back now?"/>
                  <Choices name="still_true_observation{idx}_{{idx}}" toName="step_{{idx}}" choice="multiple">
                    <Choice value="Still true after my change" alias="yes" hotkey="ctrl+alt+shift+f19"/>
                  </Choices>
                </View>
                <Repeater on="$page.reasons">
                  <View className="tm-reason">
                    <TextArea name="reason_observation{idx}_{{idx}}" toName="step_{{idx}}" rows="1" maxSubmissions="1" editable="true" placeholder="Reason, if you changed it"/>
                  </View>
                </Repeater>
              </Repeater>
            </Repeater>
            <Repeater on="$page.cards[{{idx}}].seenes_observation_no" indexFlag="{idx}">
              <Repeater on="$page.cards[{{idx}}].seenes_observation_no[{idx}]">
                <View className="tm-row tm-seen">
                  <Header value="$page.cards[{{idx}}].seenes_observation_no[{idx}][0].label" size="5"/>
                  <Header value="$page.cards[{{idx}}].seenes_observation_no[{idx}][0].text" size="5"/>
                  <TextArea name="observation_no{idx}_{{idx}}" toName="step_{{idx}}" rows="2" maxSubmissions="1" editable="true" placeholder="If you changed the action: what would come back now?"/>
                  <Choices name="still_true_observation_no{idx}_{{idx}}" toName="step_{{idx}}" choice="multiple">
                    <Choice value="Still true after my change" alias="yes" hotkey="ctrl+alt+shift+f19"/>
                  </Choices>
                </View>
                <Repeater on="$page.reasons">
                  <View className="tm-reason">
                    <TextArea name="reason_observation_no{idx}_{{idx}}" toName="step_{{idx}}" rows="1" maxSubmissions="1" editable="true" placeholder="Reason, if you changed it"/>
                  </View>
                </Repeater>
              </Repeater>
            </Repeater>
          </Repeater>
          <Repeater on="$page.cards[{{idx}}].answer">
            <View className="tm-row tm-edit">
              <Header value="$page.cards[{{idx}}].answer[0].label" size="5"/>
              <Header value="$page.cards[{{idx}}].answer[0].text" size="5"/>
              <TextArea name="final_answer" toName="step_{{idx}}" rows="2" maxSubmissions="1" editable="true" value="$page.cards[{{idx}}].answer[0].text" placeholder="An empty box changes nothing"/>
              <View className="tm-remove">
                <Choices name="text_removed_final_answer" toName="step_{{idx}}" choice="multiple">
                  <Choice value="Remove this text" alias="yes" hotkey="ctrl+alt+shift+f19"/>
                </Choices>
              </View>
            </View>
            <Repeater on="$page.reasons">
              <View className="tm-reason">
                <TextArea name="reason_final_answer" toName="step_{{idx}}" rows="1" maxSubmissions="1" editable="true" placeholder="Reason, if you changed it"/>
              </View>
            </Repeater>
          </Repeater>
          <View className="tm-keep">
            <Choices name="kept_turn_{{idx}}" toName="step_{{idx}}" choice="multiple" layout="inline">
              <Choice value="Keep" alias="turn" hotkey="ctrl+alt+shift+f19"/>
              <Choice value="The rest still holds" alias="rest" hotkey="ctrl+alt+shift+f19"/>
            </Choices>
          </View>
        </View>
      </Repeater>
    </Repeater>
    <Repeater on="$page.cards[0].paged">
      <View className="tm-paged">
        <View className="tm-transcript">
          <Repeater on="$page.cards[0].paged[0].transcript" indexFlag="{{row}}">
            <Header value="$page.cards[0].paged[0].transcript[{{row}}]" size="5"/>
          </Repeater>
        </View>
        <View className="tm-desk">
          <View className="tm-step">
            <Repeater on="$page.cards[0].paged[0].cards" indexFlag="{{at}}" mode="pagination">
              <List name="step_{{at}}" value="$page.cards[0].paged[0].cards[{{at}}].never"/>
              <Header value="$page.cards[0].paged[0].cards[{{at}}].title" size="5"/>
              <Header value="$page.cards[0].paged[0].cards[{{at}}].box_thought[0].label" size="5"/>
              <TextArea name="thought_{{at}}" toName="step_{{at}}" rows="2" maxSubmissions="1" editable="true" value="$page.cards[0].paged[0].cards[{{at}}].box_thought[0].text" placeholder="An empty box changes nothing"/>
              <Header value="$page.cards[0].paged[0].cards[{{at}}].box_action[0].label" size="5"/>
              <TextArea name="action_{{at}}" toName="step_{{at}}" rows="2" maxSubmissions="1" editable="true" value="$page.cards[0].paged[0].cards[{{at}}].box_action[0].text" placeholder="An empty box changes nothing"/>
              <Header value="$page.cards[0].paged[0].cards[{{at}}].seen_observation[0].label" size="5"/>
              <TextArea name="observation_{{at}}" toName="step_{{at}}" rows="2" maxSubmissions="1" editable="true" placeholder="If you changed the action: what would come back now?"/>
              <Repeater on="$page.cards[0].paged[0].cards[{{at}}].more">
                <Repeater on="$page.cards[0].paged[0].cards[{{at}}].boxes_thought" indexFlag="{at}">
                  <Repeater on="$page.cards[0].paged[0].cards[{{at}}].boxes_thought[{at}]">
                    <Header value="$page.cards[0].paged[0].cards[{{at}}].boxes_thought[{at}][0].label" size="5"/>
                    <TextArea name="thought{at}_{{at}}" toName="step_{{at}}" rows="2" maxSubmissions="1" editable="true" value="$page.cards[0].paged[0].cards[{{at}}].boxes_thought[{at}][0].text" placeholder="An empty box changes nothing"/>
                  </Repeater>
                </Repeater>
                <Repeater on="$page.cards[0].paged[0].cards[{{at}}].boxes_action" indexFlag="{at}">
                  <Repeater on="$page.cards[0].paged[0].cards[{{at}}].boxes_action[{at}]">
                    <Header value="$page.cards[0].paged[0].cards[{{at}}].boxes_action[{at}][0].label" size="5"/>
                    <TextArea name="action{at}_{{at}}" toName="step_{{at}}" rows="2" maxSubmissions="1" editable="true" value="$page.cards[0].paged[0].cards[{{at}}].boxes_action[{at}][0].text" placeholder="An empty box changes nothing"/>
                  </Repeater>
                </Repeater>
                <Repeater on="$page.cards[0].paged[0].cards[{{at}}].boxes_field_no" indexFlag="{at}">
                  <Repeater on="$page.cards[0].paged[0].cards[{{at}}].boxes_field_no[{at}]">
                    <Header value="$page.cards[0].paged[0].cards[{{at}}].boxes_field_no[{at}][0].label" size="5"/>
                    <TextArea name="field_no{at}_{{at}}" toName="step_{{at}}" rows="2" maxSubmissions="1" editable="true" value="$page.cards[0].paged[0].cards[{{at}}].boxes_field_no[{at}][0].text" placeholder="An empty box changes nothing"/>
                  </Repeater>
                </Repeater>
                <Repeater on="$page.cards[0].paged[0].cards[{{at}}].seenes_observation" indexFlag="{at}">
                  <Repeater on="$page.cards[0].paged[0].cards[{{at}}].seenes_observation[{at}]">
                    <Header value="$page.cards[0].paged[0].cards[{{at}}].seenes_observation[{at}][0].label" size="5"/>
                    <TextArea name="observation{at}_{{at}}" toName="step_{{at}}" rows="2" maxSubmissions="1" editable="true" placeholder="If you changed the action: what would come back now?"/>
                  </Repeater>
                </Repeater>
                <Repeater on="$page.cards[0].paged[0].cards[{{at}}].seenes_observation_no" indexFlag="{at}">
                  <Repeater on="$page.cards[0].paged[0].cards[{{at}}].seenes_observation_no[{at}]">
                    <Header value="$page.cards[0].paged[0].cards[{{at}}].seenes_observation_no[{at}][0].label" size="5"/>
                    <TextArea name="observation_no{at}_{{at}}" toName="step_{{at}}" rows="2" maxSubmissions="1" editable="true" placeholder="If you changed the action: what would come back now?"/>
                  </Repeater>
                </Repeater>
              </Repeater>
              <TextArea name="insert_{{at}}" toName="step_{{at}}" rows="2" maxSubmissions="99" editable="true" placeholder="+ Insert a step before this one: its action, or the whole step as JSON"/>
            </Repeater>
          </View>
          <View className="tm-lists">
            <View className="tm-list">
              <Header value="Delete steps" size="5"/>
              <TextArea name="steps_deleted" toName="task" rows="1" maxSubmissions="99" editable="true"/>
            </View>
            <View className="tm-list">
              <Header value="End the run after step" size="5"/>
              <TextArea name="steps_cut" toName="task" rows="1" maxSubmissions="99" editable="true"/>
            </View>
            <View className="tm-list">
              <Header value="Remove the thought of steps" size="5"/>
              <TextArea name="steps_without_thought" toName="task" rows="1" maxSubmissions="99" editable="true"/>
            </View>
            <View className="tm-list">
              <Header value="Result is still true in steps" size="5"/>
              <TextArea name="steps_still_true" toName="task" rows="1" maxSubmissions="99" editable="true"/>
            </View>
            <View className="tm-list">
              <Header value="Keep steps" size="5"/>
              <TextArea name="steps_kept" toName="task" rows="1" maxSubmissions="99" editable="true"/>
            </View>
            <View className="tm-list">
              <Header value="The rest still holds from step" size="5"/>
              <TextArea name="steps_kept_with_rest" toName="task" rows="1" maxSubmissions="99" editable="true"/>
            </View>
          </View>
          <Repeater on="$page.cards[0].paged[0].answer">
            <View className="tm-answer">
              <Header value="$page.cards[0].paged[0].answer[0].label" size="5"/>
              <TextArea name="paged_answer" toName="task" rows="2" maxSubmissions="1" editable="true" value="$page.cards[0].paged[0].answer[0].text" placeholder="An empty box changes nothing"/>
              <Choices name="paged_answer_removed" toName="task" choice="multiple">
                <Choice value="Remove this text" alias="yes" hotkey="ctrl+alt+shift+f19"/>
              </Choices>
            </View>
          </Repeater>
        </View>
      </View>
    </Repeater>
    <View className="tm-restored">
      <Choices name="restored_on_purpose" toName="task" choice="multiple">
        <Choice value="Original texts are back on purpose" alias="yes" hotkey="ctrl+alt+shift+f19"/>
      </Choices>
    </View>
    <View className="tm-hidden tm-note-only">
      <Choices name="replay_note_only" toName="task" choice="multiple">
        <Choice value="Only the note of a replay" alias="yes" hotkey="ctrl+alt+shift+f19"/>
      </Choices>
    </View>
    <View className="tm-other">
      <TextArea name="other_changes" toName="task" rows="2" maxSubmissions="1" editable="false"/>
    </View>
    <View className="tm-hidden tm-saved">
      <Choices name="changes_only" toName="task" choice="multiple">
        <Choice value="Changes only" alias="yes" hotkey="ctrl+alt+shift+f19"/>
      </Choices>
      <TextArea name="boxes_shown" toName="task" rows="2" maxSubmissions="1" editable="true"/>
    </View>
    <Repeater on="$page.never">
      <View toName="thought_{{idx}},action_{{idx}},final_answer"/>
    </Repeater>
  </View>
  <View className="tm-hidden">
    <TextArea name="imported_from" toName="task" rows="2" maxSubmissions="1" editable="true"/>
  </View>
</View>
<!-- Written by tracemend tasks (db540e49). -->
