//! A `chromedriver` process, and the WebDriver requests that it answers on loopback.

use std::io::{self, BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::Duration;

use serde_json::Value;
use ureq::Agent;

pub(crate) struct Driver {
    process: Child,
    agent: Agent,
    address: String,
}

impl Driver {
    pub(crate) fn start() -> Self {
        let mut process = Command::new("chromedriver")
            .arg("--port=0")
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .expect("this test needs chromedriver and Chromium on the PATH");
        let mut output = BufReader::new(process.stdout.take().expect("the output is piped"));
        let port = (&mut output)
            .lines()
            .map_while(Result::ok)
            .find_map(|line| {
                let (_, port) = line.split_once("started successfully on port ")?;
                port.trim_end_matches('.').parse::<u16>().ok()
            })
            .expect("chromedriver should announce its port");
        // A full pipe would stall the driver.
        thread::spawn(move || io::copy(&mut output, &mut io::sink()));

        let config = Agent::config_builder()
            .proxy(None)
            .http_status_as_error(false)
            .timeout_global(Some(Duration::from_secs(180)));
        Self {
            process,
            agent: config.build().into(),
            address: format!("http://127.0.0.1:{port}"),
        }
    }

    /// Sends one command and returns its value.
    #[track_caller]
    pub(crate) fn post(&self, path: &str, body: &Value) -> Value {
        let request = self.agent.post(format!("{}{path}", self.address));
        let mut response = request
            .send(body.to_string())
            .expect("chromedriver should answer");
        let mut answer: Value =
            serde_json::from_reader(BufReader::new(response.body_mut().as_reader()))
                .expect("chromedriver answers in JSON");
        assert!(
            response.status().is_success(),
            "{path} {body}: {}",
            answer["value"]["message"]
        );
        answer["value"].take()
    }
}

impl Drop for Driver {
    fn drop(&mut self) {
        // Shutting down closes Chromium too, which killing the driver would leave running.
        if self
            .agent
            .get(format!("{}/shutdown", self.address))
            .call()
            .is_err()
        {
            let _ = self.process.kill();
        }
        let _ = self.process.wait();
    }
}
