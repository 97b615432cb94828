# The texts of this area in English. Those that several areas use are in api/console/text.

done.conversation_deleted: The conversation has been deleted.

chat.delete: Delete
chat.delete_answer: Delete the conversation
chat.delete_effect: Its prompts, answers and runs are erased. Its calls stay in their log. This cannot be undone.
chat.delete_question: Delete this conversation?
chat.lead: Choose an agent to talk to.
chat.message: Message
chat.new: New chat
chat.not_connected: Not connected
chat.private: Private
chat.read_only: You can read this conversation, and not add to it.
chat.recent: Your conversations
chat.services: Your accounts
chat.shared_hint: Those who oversee runs can read this, unless it uses an account of your own.
chat.test_hint: This tries the draft. Its calls are real.
chat.title: Chat

run.connect: Connect
run.connect_hint: It opens in another tab. The agent goes on by itself once you have connected.
run.connect_title: The agent needs your account on {{.Service}}
run.conversation: Conversation
run.dropped: "The model's provider cannot take these tools, so they were left out: {{.Tools}}"
run.others_decide: Someone else decides this call.
run.result: What the model was told
run.skip: Go on without it
run.skipped: Skipped
run.step: Step {{.Number}}
run.stop: Stop
run.version: Version {{.Version}}

timeline.of_call: This call's timeline
