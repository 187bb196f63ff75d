//! Keeps the default sound device open, on a thread, through its comings and goings.

use super::buffer::{self, Inlet, Outlet};
use crate::pacer::Pacer;
use anyhow::{Context, Result, bail};
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{BufferSize, ErrorKind, FromSample, SampleFormat, SizedSample, Stream, StreamConfig};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};
use typein_machine::SAMPLE_RATE;

/// How many samples the device is asked to take at once.
pub(super) const PERIOD: u32 = 384;
const RETRY_INTERVAL: Duration = Duration::from_secs(2);
/// A device that hangs does not keep the program from ending.
const CLOSING_TIME: Duration = Duration::from_millis(500);
/// A device that gets this far ahead of the time of day has no clock of its own.
const MAX_LEAD: Duration = Duration::from_millis(500);

pub(super) enum News {
    Opened(Inlet),
    /// There was none at the start.
    Absent,
    Lost,
}

enum Order {
    Reopen,
    Close,
}

pub(super) struct Device {
    news: Receiver<News>,
    orders: Sender<Order>,
}

impl Device {
    pub fn start() -> Self {
        let ((tell, news), (orders, inbox)) = (mpsc::channel(), mpsc::channel());
        let own_orders = orders.clone();
        // Without the thread there is no news, and so no sound.
        let _ = std::thread::Builder::new()
            .name("sound".into())
            .spawn(move || keep_open(&tell, &own_orders, &inbox));
        Self { news, orders }
    }

    pub fn news(&self) -> Option<News> {
        self.news.try_recv().ok()
    }

    /// Gives the news that is left, until the device is closed.
    pub fn close(&self) -> impl Iterator<Item = News> {
        let _ = self.orders.send(Order::Close);
        std::iter::from_fn(|| self.news.recv_timeout(CLOSING_TIME).ok())
    }
}

fn keep_open(tell: &Sender<News>, orders: &Sender<Order>, inbox: &Receiver<Order>) -> Option<()> {
    let mut bad_news = Some(News::Absent);
    loop {
        silence_libasound();
        if let Ok((_stream, inlet)) = open(orders) {
            let opened_at = Instant::now();
            tell.send(News::Opened(inlet)).ok()?;
            if let Order::Close = inbox.recv().ok()? {
                return None;
            }
            // One that fails each time that it is opened is told of only once.
            if bad_news.is_some() || opened_at.elapsed() > RETRY_INTERVAL {
                bad_news = Some(News::Lost);
            }
        }
        bad_news.take().map_or(Ok(()), |news| tell.send(news)).ok()?;
        loop {
            match inbox.recv_timeout(RETRY_INTERVAL) {
                Ok(Order::Reopen) => {}
                Err(RecvTimeoutError::Timeout) => break,
                _ => return None,
            }
        }
    }
}

/// It would write its complaints to standard error. This holds for the calling thread.
fn silence_libasound() {
    #[cfg(target_os = "linux")]
    let _ = alsa::Output::local_error_handler();
}

fn open(orders: &Sender<Order>) -> Result<(Stream, Inlet)> {
    let host = cpal::available_hosts().into_iter().find_map(|id| cpal::host_from_id(id).ok());
    let device = host.and_then(|host| host.default_output_device()).context("no device")?;
    let own = device.default_output_config()?;
    let attempt = |sample_rate, buffer_size| {
        let (inlet, outlet) = buffer::connect(sample_rate);
        let config = StreamConfig { channels: own.channels(), sample_rate, buffer_size };
        let build = match own.sample_format() {
            SampleFormat::F32 => build::<f32>,
            SampleFormat::F64 => build::<f64>,
            SampleFormat::I8 => build::<i8>,
            SampleFormat::I16 => build::<i16>,
            SampleFormat::I24 => build::<cpal::I24>,
            SampleFormat::I32 => build::<i32>,
            SampleFormat::U8 => build::<u8>,
            SampleFormat::U16 => build::<u16>,
            SampleFormat::U32 => build::<u32>,
            other => bail!("samples of {other}"),
        };
        let stream = build(&device, config, outlet, orders.clone())?;
        stream.play()?;
        Ok((stream, inlet))
    };
    attempt(SAMPLE_RATE, BufferSize::Fixed(PERIOD))
        .or_else(|_| attempt(own.sample_rate(), BufferSize::Fixed(PERIOD)))
        .or_else(|_| attempt(own.sample_rate(), BufferSize::Default))
}

fn build<T>(
    device: &cpal::Device,
    config: StreamConfig,
    mut outlet: Outlet,
    orders: Sender<Order>,
) -> Result<Stream>
where
    T: SizedSample + FromSample<f32>,
{
    let (channels, rate) = (usize::from(config.channels).max(1), config.sample_rate);
    let mut governor = Governor::Watching(None);
    let fill = move |output: &mut [T], _: &_| {
        let count = output.len() / channels;
        governor.keep_time(Duration::from_secs(count as u64) / rate);
        for (frame, [left, right]) in output.chunks_exact_mut(channels).zip(outlet.take(count)) {
            let levels = if channels == 1 { [left.midpoint(right), 0.0] } else { [left, right] };
            let levels = levels.into_iter().chain(std::iter::repeat(0.0));
            frame
                .iter_mut()
                .zip(levels)
                .for_each(|(sample, level)| *sample = T::from_sample(level.clamp(-1.0, 0.999)));
        }
    };
    let mut orders = Some(orders);
    let on_error = move |error: cpal::Error| {
        let passes = matches!(
            error.kind(),
            ErrorKind::Xrun | ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied
        );
        if let Some(orders) = orders.take_if(|_| !passes) {
            let _ = orders.send(Order::Reopen);
            // Until the stream has been dropped: libasound may abort if it is written to again.
            std::thread::sleep(CLOSING_TIME / 2);
        }
    };
    Ok(device.build_output_stream(config, fill, on_error, None)?)
}

/// Lends a clock to a device such as a file, which would else take silence as fast as it could.
enum Governor {
    /// When the device would be through with what it has, were it playing at twice the rate.
    Watching(Option<Instant>),
    Pacing(Pacer),
}

impl Governor {
    fn keep_time(&mut self, length: Duration) {
        match self {
            Self::Pacing(pacer) => pacer.wait(length),
            Self::Watching(through_at) => {
                if through_at.is_none() {
                    silence_libasound();
                }
                let now = Instant::now();
                let at = through_at.map_or(now, |at| at.max(now)) + length / 2;
                *self = if at - now > MAX_LEAD {
                    Self::Pacing(Pacer::new())
                } else {
                    Self::Watching(Some(at))
                };
            }
        }
    }
}
